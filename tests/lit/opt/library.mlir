// Where the library goes less far than MLIR, since MLIR goes too far, and the forms that the probes leave out.
// RUN: %assay opt --canonicalize %s -o %t
// RUN: %reread %t | %check %s
// RUN: %assay check --timeout 120 %s %t

// CHECK-LABEL: @merged_constants_keep_the_flags_that_hold
// CHECK:       arith.addi %arg0, %c3_i8 overflow<nsw, nuw> : i8
// CHECK-NEXT:  arith.addi %arg0, %c-128_i8 overflow<nuw> : i8
// CHECK-NEXT:  arith.addi %arg0, %c-1_i8 overflow<nsw> : i8
// CHECK-NEXT:  arith.muli %arg0, %c-128_i8 : i8
func.func @merged_constants_keep_the_flags_that_hold(%x: i8) -> (i8, i8, i8, i8) {
  %c1 = arith.constant 1 : i8
  %c2 = arith.constant 2 : i8
  %c64 = arith.constant 64 : i8
  %max = arith.constant 127 : i8
  %sum = arith.addi %x, %c1 overflow<nsw, nuw> : i8
  %0 = arith.addi %sum, %c2 overflow<nsw, nuw> : i8
  %1 = arith.addi %sum, %max overflow<nsw, nuw> : i8
  %difference = arith.subi %x, %c2 overflow<nsw, nuw> : i8
  %2 = arith.addi %difference, %c1 overflow<nsw, nuw> : i8
  %product = arith.muli %x, %c2 overflow<nsw> : i8
  %3 = arith.muli %product, %c64 overflow<nsw> : i8
  return %0, %1, %2, %3 : i8, i8, i8, i8
}

// CHECK-LABEL: @truncations_keep_the_flags_that_hold
// CHECK:       arith.trunci %arg0 overflow<nsw> : i32 to i8
// CHECK:       %[[SHIFTED:.*]] = arith.shrui %arg0, %c24_i32 exact
// CHECK-NEXT:  arith.trunci %[[SHIFTED]] : i32 to i8
func.func @truncations_keep_the_flags_that_hold(%x: i32) -> (i8, i8) {
  %half = arith.trunci %x overflow<nsw> : i32 to i16
  %0 = arith.trunci %half overflow<nsw, nuw> : i16 to i8
  %c24 = arith.constant 24 : i32
  %top = arith.shrsi %x, %c24 exact : i32
  %1 = arith.trunci %top overflow<nsw> : i32 to i8
  return %0, %1 : i8, i8
}

// CHECK-LABEL:   @round_trips_that_lose_bits_stay
// CHECK-COUNT-4: arith.index_cast
// CHECK-NEXT:    return %{{.}}, %{{.}}, %arg0
func.func @round_trips_that_lose_bits_stay(%i: index, %x: i64) -> (index, i64, index) {
  %byte = arith.index_cast %i : index to i8
  %0 = arith.index_cast %byte : i8 to index
  %index = arith.index_cast %x : i64 to index
  %1 = arith.index_cast %index : index to i64
  %wide = arith.index_cast %i : index to i64
  %2 = arith.index_cast %wide : i64 to index
  return %0, %1, %2 : index, i64, index
}

// CHECK-LABEL: @two_constants_do_not_swap
// CHECK:       arith.cmpi slt, %c4294967296, %c1
func.func @two_constants_do_not_swap() -> i1 {
  %big = arith.constant 4294967296 : index
  %one = arith.constant 1 : index
  %0 = arith.cmpi slt, %big, %one : index
  return %0 : i1
}

// CHECK-LABEL: @root_flags_are_kept
// CHECK-NEXT:  arith.truncf %arg0 fastmath<nnan,ninf> : f32 to f16
func.func @root_flags_are_kept(%x: f32) -> f16 {
  %wide = arith.extf %x : f32 to f64
  %0 = arith.truncf %wide fastmath<nnan,ninf> : f64 to f16
  return %0 : f16
}

!lanes = !spirv.struct<(vector<2xi8>, vector<2xi8>)>
!pair = !spirv.struct<(i8, i8)>

// CHECK-LABEL: @structs
// CHECK-DAG:   %[[ZEROS:.*]] = spirv.Constant dense<0> : vector<2xi8>
// CHECK-DAG:   %[[LOW:.*]] = spirv.Constant 16 : i8
// CHECK-DAG:   %[[HIGH:.*]] = spirv.Constant 39 : i8
// CHECK:       spirv.CompositeConstruct %arg0, %[[ZEROS]]
// CHECK-NEXT:  spirv.CompositeConstruct %[[LOW]], %[[HIGH]]
// CHECK-NEXT:  spirv.SMulExtended %arg1, %cst100_i8
func.func @structs(%v: vector<2xi8>, %x: i8) -> (!lanes, !pair, !pair) {
  %zeros = spirv.Constant dense<0> : vector<2xi8>
  %c100 = spirv.Constant 100 : i8
  %0 = spirv.IAddCarry %zeros, %v : !lanes
  %1 = spirv.UMulExtended %c100, %c100 : !pair
  %2 = spirv.SMulExtended %c100, %x : !pair
  return %0, %1, %2 : !lanes, !pair, !pair
}
