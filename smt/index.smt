; The index dialect. Its ops are those of arith, on scalars and without flags.

(define-type IndexScalar :elements (index) :lanes ())
(define-type IndexBool :elements (signless) :lanes ())
(define-type IndexCastable :elements (signless signed unsigned index) :lanes ())

(define-constant index.constant IndexScalar.N :format "$attributes $number" :private true)
(define-constant index.bool.constant IndexBool.1 :format "$attributes $number" :private true)

(define-op index.sizeof () IndexScalar.N
  :format "$attributes"
  :value N)

(define-clauses index-binary :format "$operands $attributes")

(define-op index.add ((a IndexScalar.N) (b IndexScalar.N)) IndexScalar.N
  :like arith.addi :include index-binary :traits (commutative))
(define-op index.sub ((a IndexScalar.N) (b IndexScalar.N)) IndexScalar.N
  :like arith.subi :include index-binary)
(define-op index.mul ((a IndexScalar.N) (b IndexScalar.N)) IndexScalar.N
  :like arith.muli :include index-binary :traits (commutative))

(define-op index.divu ((a IndexScalar.N) (b IndexScalar.N)) IndexScalar.N
  :like arith.divui :include index-binary)
(define-op index.divs ((a IndexScalar.N) (b IndexScalar.N)) IndexScalar.N
  :like arith.divsi :include index-binary)
(define-op index.ceildivu ((a IndexScalar.N) (b IndexScalar.N)) IndexScalar.N
  :like arith.ceildivui :include index-binary)
(define-op index.ceildivs ((a IndexScalar.N) (b IndexScalar.N)) IndexScalar.N
  :like arith.ceildivsi :include index-binary)
(define-op index.floordivs ((a IndexScalar.N) (b IndexScalar.N)) IndexScalar.N
  :like arith.floordivsi :include index-binary)
(define-op index.remu ((a IndexScalar.N) (b IndexScalar.N)) IndexScalar.N
  :like arith.remui :include index-binary)
(define-op index.rems ((a IndexScalar.N) (b IndexScalar.N)) IndexScalar.N
  :like arith.remsi :include index-binary)

(define-op index.and ((a IndexScalar.N) (b IndexScalar.N)) IndexScalar.N
  :like arith.andi :include index-binary :traits (commutative idempotent))
(define-op index.or ((a IndexScalar.N) (b IndexScalar.N)) IndexScalar.N
  :like arith.ori :include index-binary :traits (commutative idempotent))
(define-op index.xor ((a IndexScalar.N) (b IndexScalar.N)) IndexScalar.N
  :like arith.xori :include index-binary :traits (commutative))
(define-op index.shl ((a IndexScalar.N) (b IndexScalar.N)) IndexScalar.N
  :like arith.shli :include index-binary)
(define-op index.shru ((a IndexScalar.N) (b IndexScalar.N)) IndexScalar.N
  :like arith.shrui :include index-binary)
(define-op index.shrs ((a IndexScalar.N) (b IndexScalar.N)) IndexScalar.N
  :like arith.shrsi :include index-binary)

(define-op index.maxs ((a IndexScalar.N) (b IndexScalar.N)) IndexScalar.N
  :like arith.maxsi :include index-binary :traits (commutative idempotent))
(define-op index.maxu ((a IndexScalar.N) (b IndexScalar.N)) IndexScalar.N
  :like arith.maxui :include index-binary :traits (commutative idempotent))
(define-op index.mins ((a IndexScalar.N) (b IndexScalar.N)) IndexScalar.N
  :like arith.minsi :include index-binary :traits (commutative idempotent))
(define-op index.minu ((a IndexScalar.N) (b IndexScalar.N)) IndexScalar.N
  :like arith.minui :include index-binary :traits (commutative idempotent))

(define-predicates index-order :property pred :enumeration "#index<cmp_predicate"
  :names (eq ne slt sle sgt sge ult ule ugt uge))

(define-op index.cmp ((a IndexScalar.N) (b IndexScalar.N)) IndexBool.1
  :like arith.cmpi :predicates index-order :symmetric (eq ne) :format "$predicate($operands) $attributes")

; The op, not the `si` or `ui` of a type, decides how a value is extended.
(define-op index.casts ((a IndexCastable.N)) IndexCastable.M
  :like arith.index_cast :syntax cast :one-index (N M))
(define-op index.castu ((a IndexCastable.N)) IndexCastable.M
  :like arith.index_castui :syntax cast :one-index (N M))
