; The ub dialect.

(define-op ub.poison () AnyScalar.N
  :syntax poison :other-types true
  :poison true
  :value 0)

(declare-ops (ub.unreachable) :structure unreachable :format "$attributes")
