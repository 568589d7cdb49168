; The tensor dialect has values, not memory. An index, a size or a cast that does not fit the actual shape is UB, so
; nearly none of its ops is total.

(declare-ops (tensor.bitcast tensor.cast tensor.collapse_shape tensor.concat tensor.dim
              tensor.expand_shape tensor.extract tensor.extract_slice tensor.gather tensor.insert tensor.insert_slice
              tensor.reshape tensor.scatter tensor.splat)
  :effects none)

(declare-ops (tensor.empty) :effects none :varies true)
(declare-ops (tensor.rank) :effects none :total true)
(declare-ops (tensor.generate tensor.pad) :effects of-regions :regions loop)
