; The integer ops of the math dialect. Their descriptions leave the corners open, but MLIR's folders and lowerings
; agree on them: absi(MIN) is MIN, and ctlz(0) and cttz(0) are the width.

(define-op math.absi ((a Int.N)) Int.N
  :syntax unary :traits (idempotent)
  :value (ite (bvslt a 0) (bvneg a) a))

(define-op math.ctlz ((a Int.N)) Int.N
  :syntax unary
  :value (bvclz a))

(define-op math.cttz ((a Int.N)) Int.N
  :syntax unary
  :value (bvctz a))

(define-op math.ctpop ((a Int.N)) Int.N
  :syntax unary
  :value (bvpopcount a))
