// RUN: %assay opt --canonicalize --semantics %inputs/mine.smt %s | %reread | %check %s

// CHECK-LABEL: @lanes
// CHECK-DAG:   %[[SUM:.*]] = arith.constant dense<{{\[\[}}11, 12], [13, -119]]> : vector<2x2xi8>
// CHECK-DAG:   %[[LESS:.*]] = arith.constant dense<{{\[\[}}true, true], [true, false]]> : vector<2x2xi1>
// CHECK-DAG:   %[[WIDE:.*]] = arith.constant dense<10> : vector<2x2xi100>
// CHECK-DAG:   %[[MIXED:.*]] = arith.constant dense<{{\[\[}}1, 2], [3, 10]]> : vector<2x2xi8>
// CHECK-NEXT:  return %[[SUM]], %[[LESS]], %[[WIDE]], %[[MIXED]]
func.func @lanes() -> (vector<2x2xi8>, vector<2x2xi1>, vector<2x2xi100>, vector<2x2xi8>) {
  %a = arith.constant dense<"0x0102037F"> : vector<2x2xi8>
  %b = arith.constant dense<10> : vector<2x2xi8>
  %sum = arith.addi %a, %b : vector<2x2xi8>
  %less = arith.cmpi slt, %a, %b : vector<2x2xi8>
  %wide = arith.extsi %b : vector<2x2xi8> to vector<2x2xi100>
  %mixed = arith.select %less, %a, %b : vector<2x2xi1>, vector<2x2xi8>
  return %sum, %less, %wide, %mixed : vector<2x2xi8>, vector<2x2xi1>, vector<2x2xi100>, vector<2x2xi8>
}

// CHECK-LABEL: @poison
// CHECK-DAG:   %[[ALL:.*]] = ub.poison : vector<2xi8>
// CHECK-DAG:   %[[SOME:.*]] = arith.constant dense<[2, -2]> : vector<2xi8>
// CHECK-NEXT:  return %[[ALL]], %[[SOME]]
func.func @poison() -> (vector<2xi8>, vector<2xi8>) {
  %max = arith.constant dense<127> : vector<2xi8>
  %a = arith.constant dense<[1, 127]> : vector<2xi8>
  %all = arith.addi %a, %max overflow<nsw> : vector<2xi8>
  %some = arith.addi %a, %a overflow<nsw> : vector<2xi8>
  return %all, %some : vector<2xi8>, vector<2xi8>
}

// CHECK-LABEL: @ub_is_left_alone
// CHECK:       arith.divui {{.*}} : vector<2xi8>
// CHECK-NEXT:  arith.remsi %c-128_i8, %c-1_i8
func.func @ub_is_left_alone() -> (vector<2xi8>, i8) {
  %one_zero = arith.constant dense<[1, 0]> : vector<2xi8>
  %min = arith.constant -128 : i8
  %ones = arith.constant -1 : i8
  %0 = arith.divui %one_zero, %one_zero : vector<2xi8>
  %1 = arith.remsi %min, %ones : i8
  return %0, %1 : vector<2xi8>, i8
}

// CHECK-LABEL: @index
// CHECK:       %[[KEPT:.*]] = arith.divui %c4294967298, %c2
// CHECK-NEXT:  return %[[KEPT]], %c4294967300, %c2_i8
func.func @index() -> (index, index, i8) {
  %big = arith.constant 4294967298 : index
  %two = arith.constant 2 : index
  %0 = arith.divui %big, %two : index
  %1 = arith.addi %big, %two : index
  %2 = arith.index_cast %big : index to i8
  return %0, %1, %2 : index, index, i8
}

// CHECK-LABEL: @each_dialect_has_its_constants
// CHECK-DAG:   spirv.Constant -128 : si8
// CHECK-DAG:   spirv.Constant 250 : ui8
// CHECK-DAG:   spirv.Constant dense<[false, true]> : vector<2xi1>
// CHECK-DAG:   arith.constant -123 : i8
// CHECK-NEXT:  return
func.func @each_dialect_has_its_constants() -> (si8, ui8, vector<2xi1>, i8) {
  %min = spirv.Constant -128 : si8
  %five = spirv.Constant 5 : ui8
  %bits = spirv.Constant dense<[true, false]> : vector<2xi1>
  %c = arith.constant 5 : i8
  %0 = spirv.SNegate %min : si8
  %1 = spirv.Not %five : ui8
  %2 = spirv.LogicalNot %bits : vector<2xi1>
  %3 = mine.flip %c : i8
  return %0, %1, %2, %3 : si8, ui8, vector<2xi1>, i8
}

// No rule says any of this.
// CHECK-LABEL: @traits
// CHECK-NEXT:  arith.constant 3
// CHECK-NEXT:  %[[ABS:.*]] = math.absi %arg0
// CHECK-NEXT:  %[[PRODUCT:.*]] = arith.muli %[[ABS]], %c3_i8 overflow<nsw>
// CHECK-NEXT:  %[[CLAMPED:.*]] = "mine.clamp"(%[[PRODUCT]])
// CHECK-NEXT:  %[[AVERAGE:.*]] = "mine.average"(%[[CLAMPED]], %c3_i8) <{isExact}>
// CHECK-NEXT:  return %[[AVERAGE]]
func.func @traits(%x: i8) -> i8 {
  %c = arith.constant 3 : i8
  %0 = math.absi %x : i8
  %1 = math.absi %0 : i8
  %2 = arith.maxui %1, %1 : i8
  %3 = arith.muli %c, %2 overflow<nsw> : i8
  %4 = mine.flip %3 : i8
  %5 = mine.flip %4 : i8
  %6 = "mine.clamp"(%5) : (i8) -> i8
  %7 = "mine.clamp"(%6) : (i8) -> i8
  %8 = mine.average %7, %7 : i8
  %9 = mine.average %c, %8 exact : i8
  return %9 : i8
}

// CHECK-LABEL: @only_pure_ops_are_dropped
// CHECK-NEXT:  "other.op"
// CHECK-NEXT:  call @index
// CHECK-NEXT:  return
func.func @only_pure_ops_are_dropped(%x: i8, %f: f32) {
  %0 = arith.divsi %x, %x : i8
  %1 = arith.addi %0, %0 : i8
  %2 = "arith.addf"(%f, %f) : (f32, f32) -> f32
  %3 = "mine.tag"(%x) : (i8) -> i8
  %4 = "other.op"(%x) : (i8) -> i8
  %5:3 = call @index() : () -> (index, index, i8)
  return
}
