; The memref dialect. An op that is not listed may do anything.

; These work on the descriptor, not on the memory. Their sizes, offsets and casts may not fit it, which is UB.
(declare-ops (memref.cast memref.collapse_shape memref.dim memref.expand_shape memref.extract_aligned_pointer_as_index
              memref.extract_strided_metadata memref.memory_space_cast memref.reinterpret_cast memref.subview
              memref.transpose memref.view)
  :effects none)

(declare-ops (memref.get_global memref.rank) :effects none :total true)
(declare-ops (memref.load memref.reshape) :effects read)
(declare-ops (memref.alloc memref.alloca) :effects allocate)
(declare-ops (memref.alloca_scope) :regions branch)
