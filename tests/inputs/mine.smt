; A dialect of a user's own. Files in this folder must load, unchanged, in every later version.

(define-type Byte :elements (signless) :widths (8 16))

(define-op mine.average ((a Int.N) (b Int.N)) Int.N
  :syntax binary :flags (exact) :traits (commutative idempotent)
  :poison "the sum is odd" (and exact (= (bvand (bvxor a b) 1) 1))
  :value (bvadd (bvand a b) (bvlshr (bvxor a b) 1)))

(define-op mine.divide ((a Int.N) (b Int.N)) Int.N
  :syntax binary :flags (exact)
  :ub     (or (poison b) (= b 0) (and (= b -1) (or (poison a) (= a smin))))
  :poison (and exact (distinct (bvsrem a b) 0))
  :value  (bvsdiv a b))

(define-op mine.flip ((a Byte.N)) Byte.N
  :syntax unary :traits (involution)
  :value (bvxor a smin))

(define-op mine.clamp ((a Int.N)) Int.N
  :traits (idempotent)
  :value (ite (bvslt a 0) 0 a))

; It commutes up to 64 bits and no further.
(define-op mine.narrow_sum ((a Int.N) (b Int.N)) Int.N
  :syntax binary :traits (commutative)
  :value (ite (<= N 64) (bvadd a b) (bvsub a b)))

(declare-pure mine.tag)
