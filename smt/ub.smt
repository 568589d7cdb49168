; The ub dialect.

(define-op ub.poison () AnyInt.N
  :syntax poison :other-types true
  :poison true
  :value 0)
