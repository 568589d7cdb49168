; The spirv dialect. The op, not the `si` or `ui` of its type, decides how bits are read.

(define-type SpirvInt :elements (signless signed unsigned) :widths (8 16 32 64) :lanes (2 3 4 8 16))
(define-type SpirvBool :elements (signless) :lanes (2 3 4 8 16))
(define-type SpirvScalar :elements (signless signed unsigned) :widths (1 8 16 32 64) :lanes (2 3 4 8 16))

(define-constant spirv.Constant SpirvScalar.N)

; It wraps: SNegate(MIN) is MIN. It also takes cooperative matrices.
(define-op spirv.SNegate ((a SpirvInt.N)) SpirvInt.N
  :syntax unary :traits (involution) :other-types true
  :value (bvneg a))

(define-op spirv.Not ((a SpirvInt.N)) SpirvInt.N
  :syntax unary :traits (involution)
  :value (bvnot a))

(define-op spirv.LogicalNot ((a SpirvBool.1)) SpirvBool.1
  :syntax unary :traits (involution)
  :value (bvnot a))
