; The affine dialect; control.smt has its loops and branches. A map may divide by a symbol, so none of these is total.

(declare-ops (affine.apply affine.delinearize_index affine.linearize_index affine.max affine.min) :effects none)
(declare-ops (affine.load affine.vector_load) :effects read)
