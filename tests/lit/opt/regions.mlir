// RUN: %assay opt --arith-expand --canonicalize %s | %reread --mlir-print-debuginfo --mlir-print-local-scope | %check %s

// The inner function is isolated, which its generic form does not show: it needs constants of its own.
// CHECK-LABEL: @outer
// CHECK-NEXT:  arith.constant 3 : i8
// CHECK-NEXT:  "other.holder"(%c3_i8)
// CHECK-NEXT:  func.func @inner
// CHECK-NEXT:  arith.constant 3 : i8
// CHECK-NEXT:  return
func.func @outer() {
  %three = arith.constant 3 : i8
  "other.holder"(%three) ({
    "func.func"() <{sym_name = "inner", function_type = () -> i8}> ({
      %one = arith.constant 1 : i8
      %two = arith.constant 2 : i8
      %sum = arith.addi %one, %two : i8
      "func.return"(%sum) : (i8) -> ()
    }) : () -> ()
  }) : (i8) -> ()
  return
}

// CHECK-LABEL: @loop
// CHECK-NEXT:  scf.for {{.*}} iter_args(%[[SUM:.*]] = %arg1)
// CHECK-NEXT:  %[[GREATER:.*]] = arith.cmpi sgt, %[[SUM]], %arg1 : i8 loc("f.c":3:4)
// CHECK-NEXT:  %[[MAX:.*]] = arith.select %[[GREATER]], %[[SUM]], %arg1 : i8 loc("f.c":3:4)
// CHECK-NEXT:  scf.yield %[[MAX]]
func.func @loop(%n: index, %x: i8) -> i8 {
  %0 = "scf.for"(%n, %n, %n, %x) ({
  ^bb0(%i: index, %sum: i8):
    %1 = arith.maxsi %sum, %x : i8 loc("f.c":3:4)
    "scf.yield"(%1) : (i8) -> ()
  }) : (index, index, index, i8) -> i8
  return %0 : i8
}

// CHECK-LABEL: @used_above_its_definition
// CHECK:       ^bb1:
// CHECK-NEXT:  return %arg0
func.func @used_above_its_definition(%x: i8) -> i8 {
  "cf.br"()[^define] : () -> ()
^use:
  %1 = arith.ori %0, %0 : i8
  return %1 : i8
^define:
  %0 = arith.andi %x, %x : i8
  "cf.br"()[^use] : () -> ()
}

// CHECK-LABEL: @first_op_stays_first
// CHECK-NEXT:  "other.landing_pad"
// CHECK-NEXT:  arith.constant 2
func.func @first_op_stays_first() -> i8 {
  "other.landing_pad"() : () -> ()
  %one = arith.constant 1 : i8
  %0 = arith.addi %one, %one : i8
  return %0 : i8
}

// CHECK-LABEL: "other.graph"
// CHECK-NEXT:  %[[SELF:.*]] = arith.andi %[[SELF]], %[[SELF]]
"other.graph"() ({
  %0 = arith.andi %0, %0 : i8
  "other.use"(%0) : (i8) -> ()
}) : () -> ()

// CHECK-LABEL: module @emptied {
// CHECK-NEXT:  }
"builtin.module"() <{sym_name = "emptied"}> ({
  %0 = arith.constant 0 : i8
}) : () -> ()
