; Saturating arithmetic on unsigned integers.

(define-op dsp.add_sat ((a Int.N) (b Int.N)) Int.N
  :syntax binary :traits (commutative)
  :value (ite (bvult (bvadd a b) a) -1 (bvadd a b)))

(define-op dsp.sub_sat ((a Int.N) (b Int.N)) Int.N
  :syntax binary
  :value (ite (bvult a b) 0 (bvsub a b)))
