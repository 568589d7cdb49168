; The vector dialect. An op that is not listed here or in composite.smt may do anything.

; Their positions and shapes are all static, and MLIR's verifier checks them.
(declare-ops (vector.bitcast vector.broadcast vector.constant_mask vector.deinterleave vector.extract_strided_slice
              vector.fma vector.insert_strided_slice vector.interleave vector.shape_cast vector.shuffle vector.step
              vector.to_elements vector.transpose vector.vscale)
  :effects none :total true)

(declare-ops (vector.create_mask vector.scalable.extract vector.scalable.insert vector.scan) :effects none)
(declare-ops (vector.expandload vector.gather vector.load vector.maskedload vector.transfer_read) :effects read)

; These touch no memory, but a vector.mask around one changes its result. Like a read, it must stay where it is.
(declare-ops (vector.contract vector.multi_reduction vector.outerproduct vector.reduction) :effects read)
