; The arith dialect of MLIR 22. Unless an op says otherwise, a poison operand makes every result poison.

(define-flags overflow :names (nsw nuw) :property overflowFlags :attribute #arith.overflow)
(define-flags exact :property isExact)

(define-constant arith.constant Int.N)

; Sums and products.

(define-op arith.addi ((a Int.N) (b Int.N)) Int.N
  :syntax binary :flags (overflow) :traits (commutative)
  :poison "signed overflow" (and nsw (bvsaddo a b))
  :poison "unsigned overflow" (and nuw (bvuaddo a b))
  :value (bvadd a b))

(define-op arith.subi ((a Int.N) (b Int.N)) Int.N
  :syntax binary :flags (overflow)
  :poison "signed overflow" (and nsw (bvssubo a b))
  :poison "unsigned overflow" (and nuw (bvusubo a b))
  :value (bvsub a b))

(define-op arith.muli ((a Int.N) (b Int.N)) Int.N
  :syntax binary :flags (overflow) :traits (commutative)
  :poison "signed overflow" (and nsw (bvsmulo a b))
  :poison "unsigned overflow" (and nuw (bvumulo a b))
  :value (bvmul a b))

(define-op arith.addui_extended ((a Int.N) (b Int.N)) (Int.N Int.1)
  :syntax results :traits (commutative)
  :value (bvadd a b)
  :value (bvuaddo a b))

(define-op arith.mulsi_extended ((a Int.N) (b Int.N)) (Int.N Int.N)
  :syntax binary :traits (commutative)
  :value (bvmul a b)
  :value (bvsmulh a b))

(define-op arith.mului_extended ((a Int.N) (b Int.N)) (Int.N Int.N)
  :syntax binary :traits (commutative)
  :value (bvmul a b)
  :value (bvumulh a b))

; Division. Poison may later be refined to any value, so it is UB wherever some value would be: a poison divisor may
; become 0, and a poison dividend MIN.

(define-clauses division
  :ub "the divisor is poison" (poison b)
  :ub "division by zero" (= b 0))

(define-clauses signed-division
  :include division
  :ub "poison, which may be MIN, divided by -1" (and (= b -1) (poison a))
  :ub "MIN divided by -1 overflows" (and (= b -1) (= a smin)))

(define-op arith.divui ((a Int.N) (b Int.N)) Int.N
  :syntax binary :flags (exact) :include division
  :poison "the division is not exact" (and exact (distinct (bvurem a b) 0))
  :value (bvudiv a b))

(define-op arith.divsi ((a Int.N) (b Int.N)) Int.N
  :syntax binary :flags (exact) :include signed-division
  :poison "the division is not exact" (and exact (distinct (bvsrem a b) 0))
  :value (bvsdiv a b))

(define-op arith.ceildivui ((a Int.N) (b Int.N)) Int.N
  :syntax binary :include division
  :value (let ((q (bvudiv a b)))
           (ite (= (bvurem a b) 0) q (bvadd q 1))))

; A remainder that is not 0 has the sign of the dividend.
(define-op arith.ceildivsi ((a Int.N) (b Int.N)) Int.N
  :syntax binary :include signed-division
  :value (let ((q (bvsdiv a b)) (r (bvsrem a b)))
           (ite (and (distinct r 0) (= (bvslt r 0) (bvslt b 0))) (bvadd q 1) q)))

(define-op arith.floordivsi ((a Int.N) (b Int.N)) Int.N
  :syntax binary :include signed-division
  :value (let ((q (bvsdiv a b)) (r (bvsrem a b)))
           (ite (and (distinct r 0) (distinct (bvslt r 0) (bvslt b 0))) (bvsub q 1) q)))

(define-op arith.remui ((a Int.N) (b Int.N)) Int.N
  :syntax binary :include division
  :value (bvurem a b))

; The op's description does not call MIN by -1 UB, but it lowers to LLVM's srem, which traps there.
(define-op arith.remsi ((a Int.N) (b Int.N)) Int.N
  :syntax binary :include signed-division
  :value (bvsrem a b))

; Bitwise ops and shifts.

(define-op arith.andi ((a Int.N) (b Int.N)) Int.N
  :syntax binary :traits (commutative idempotent)
  :value (bvand a b))

(define-op arith.ori ((a Int.N) (b Int.N)) Int.N
  :syntax binary :traits (commutative idempotent)
  :value (bvor a b))

(define-op arith.xori ((a Int.N) (b Int.N)) Int.N
  :syntax binary :traits (commutative)
  :value (bvxor a b))

(define-clauses shift
  :poison "the amount is the width or more" (bvuge b N))

(define-op arith.shli ((a Int.N) (b Int.N)) Int.N
  :syntax binary :flags (overflow) :include shift
  :poison "signed overflow" (and nsw (distinct (bvashr (bvshl a b) b) a))
  :poison "unsigned overflow" (and nuw (distinct (bvlshr (bvshl a b) b) a))
  :value (bvshl a b))

(define-op arith.shrui ((a Int.N) (b Int.N)) Int.N
  :syntax binary :flags (exact) :include shift
  :poison "a 1 is shifted out" (and exact (distinct (bvshl (bvlshr a b) b) a))
  :value (bvlshr a b))

(define-op arith.shrsi ((a Int.N) (b Int.N)) Int.N
  :syntax binary :flags (exact) :include shift
  :poison "a 1 is shifted out" (and exact (distinct (bvshl (bvashr a b) b) a))
  :value (bvashr a b))

; Comparison and choice.

(define-op arith.maxsi ((a Int.N) (b Int.N)) Int.N
  :syntax binary :traits (commutative idempotent)
  :value (ite (bvslt a b) b a))

(define-op arith.maxui ((a Int.N) (b Int.N)) Int.N
  :syntax binary :traits (commutative idempotent)
  :value (ite (bvult a b) b a))

(define-op arith.minsi ((a Int.N) (b Int.N)) Int.N
  :syntax binary :traits (commutative idempotent)
  :value (ite (bvslt a b) a b))

(define-op arith.minui ((a Int.N) (b Int.N)) Int.N
  :syntax binary :traits (commutative idempotent)
  :value (ite (bvult a b) a b))

(define-op arith.cmpi ((a Int.N) (b Int.N)) Int.1
  :syntax binary :predicates (eq ne slt sle sgt sge ult ule ugt uge)
  :value (match predicate
           ((eq (= a b)) (ne (distinct a b))
            (slt (bvslt a b)) (sle (bvsle a b)) (sgt (bvsgt a b)) (sge (bvsge a b))
            (ult (bvult a b)) (ule (bvule a b)) (ugt (bvugt a b)) (uge (bvuge a b)))))

; The poison of the arm that is not chosen is ignored. One scalar condition may choose between whole vectors.
(define-op arith.select ((c Int.1) (a Int.N) (b Int.N)) Int.N
  :syntax select :broadcast (c) :strict (c) :other-types true
  :poison (ite (= c 1) (poison a) (poison b))
  :value (ite (= c 1) a b))

; Casts.

(define-op arith.extui ((a Signless.N)) Signless.M
  :syntax cast :requires (< N M)
  :value (zero_resize M a))

(define-op arith.extsi ((a Signless.N)) Signless.M
  :syntax cast :requires (< N M)
  :value (sign_resize M a))

(define-op arith.trunci ((a Signless.N)) Signless.M
  :syntax cast :flags (overflow) :requires (< M N)
  :poison "the signed value does not fit" (and nsw (distinct (sign_resize N (sign_resize M a)) a))
  :poison "the unsigned value does not fit" (and nuw (distinct (zero_resize N (sign_resize M a)) a))
  :value (sign_resize M a))

(define-op arith.index_cast ((a Int.N)) Int.M
  :syntax cast :one-index (N M) :other-types true
  :value (sign_resize M a))

(define-op arith.index_castui ((a Int.N)) Int.M
  :syntax cast :one-index (N M) :other-types true
  :value (zero_resize M a))

(define-op arith.bitcast ((a Signless.N)) Signless.N
  :syntax cast :other-types true
  :value a)

; The float ops have no meaning here. They have no effects, so an unused one is dropped.
(declare-pure
  arith.addf arith.subf arith.mulf arith.divf arith.remf arith.negf arith.cmpf
  arith.maximumf arith.minimumf arith.maxnumf arith.minnumf
  arith.extf arith.truncf arith.scaling_extf arith.scaling_truncf
  arith.sitofp arith.uitofp arith.fptosi arith.fptoui)
