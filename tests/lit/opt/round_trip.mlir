// MLIR reads the same module from this file as from what Assay prints, in custom and in generic form.
// RUN: %reread %s > %t.expected
// RUN: %assay opt %s | %reread | diff %t.expected -
// RUN: %reread --mlir-print-op-generic --mlir-print-debuginfo %s > %t.generic
// RUN: %reread --mlir-print-debuginfo %t.generic > %t.located
// RUN: %assay opt %t.generic | %reread --mlir-print-debuginfo | diff %t.located -

#map = affine_map<(d0) -> (d0 + 1)>
#set = affine_set<(d0)[s0] : (d0 >= 0, d0 <= s0)>
#flags = #arith.overflow<nuw>
#table = dense<[1, 2]> : tensor<2xi16>
!word = i32
!signature = (i32) -> (i32, i32)

module @outer attributes {mine.text = "a \"quoted\" } // string", mine.set = #set} {
  func.func private @declared(i32 {mine.a}, f32) -> (i32 {mine.b}) attributes {mine.c = [1, -2.5e-3, @a::@b]}
  func.func nested @"pair of words"(i32) -> (i32, i32)
  func.func private @makes_function() -> ((i32) -> i32)

  func.func @ops(%a: !word {mine.d = 1}, %v: vector<4 x i8>, %p: i1, %q: vector<4xi1>, %i: index, %s: si32,
                 %t: tensor<?x4x!word, "encoded">, %m: memref<4xindex, #map>, %z: i0) -> (i32, i1) {
    %0 = arith.addi %a, %a overflow<nsw, nuw> {x = 1} : !word loc("a.c":1:2)
    %1 = "arith.addi"(%a, %a) {overflowFlags = #flags} : (i32, i32) -> i32
    %2 = arith.shrui %a, %0 exact : i32
    %3:2 = arith.addui_extended %a, %a : i32, i1
    %low, %high = arith.mulsi_extended %a, %3#0 : i32
    %4 = arith.cmpi "slt", %t, %t : tensor<?x4xi32, "encoded">
    %5 = "arith.cmpi"(%a, %high) {predicate = 9 : i64} : (i32, i32) -> i1
    %6 = arith.select %p, %v, %v : vector<4xi8>
    %7 = arith.select %q, %v, %v : vector<4xi1>, vector<4xi8>
    %8 = arith.select %p, %s, %s : si32
    %9 = arith.trunci %a overflow<none> : i32 to i8
    %10 = arith.index_cast %m : memref<4xindex, #map> to memref<4xi8, #map>
    %11 = arith.bitcast %a : i32 to f32
    %12 = arith.addi %z, %z : i0
    %13 = math.ctlz %i : index
    %14 = spirv.SNegate %s : si32
    %15 = ub.poison <#ub.poison> : vector<4xf32>
    %16:2 = call @"pair of words"(%a) : (i32) -> (i32, i32)
    %17 = constant @"pair of words" : !signature
    %18:2 = call_indirect %17(%a) : !signature
    "other.op"(%4) <42 : i8> ({}, { ^empty: }) {"odd name", type = !other.type<"<">} : (tensor<?x4xi1, "encoded">) -> ()
    return %0, %3#1 : i32, i1
  }

  func.func @constants() {
    %0 = arith.constant 255 : i8
    %1 = arith.constant {mine.note} 0x7f : i8
    %2 = arith.constant 5
    %3 = arith.constant -1 : i1
    %4 = arith.constant -9223372036854775808 : index
    %5 = arith.constant -170141183460469231731687303715884105728 : i128
    %6 = arith.constant 1.5 : f32
    %7 = arith.constant #table
    %8 = arith.constant dense<"0x01000000020000000300000004000080"> : tensor<2x2xi32>
    %9 = arith.constant dense<"0x0501"> : tensor<10xi1>
    %10 = arith.constant dense<1> : vector<[4]xi8>
    %11 = arith.constant dense<7> : tensor<i8>
    %12 = arith.constant dense<> : tensor<0xi8>
    %13 = arith.constant dense_resource<blob> : tensor<2xi8>
    %14 = arith.constant sparse<[[1]], [5]> : tensor<3xi8>
    %15 = spirv.Constant 4294967295 : ui32
    %16 = spirv.Constant true
    %17 = spirv.Constant dense<[1, 2]> : tensor<2xi32> : !spirv.array<2 x i32>
    return
  }
  module {}

  func.func @holds_a_module(%m: !spirv.coopmatrix<8x16xi32, Subgroup, MatrixA>) {
    builtin.module {}
    %0 = spirv.SNegate %m : !spirv.coopmatrix<8x16xi32, Subgroup, MatrixA>
    return
  }
}

{-#
  dialect_resources: {builtin: {blob: "0x010000000506"}}
#-}

// -----

!word = i64
func.func @second_chunk(%a: !word) -> i64 {
  "cf.br"(%a)[^next] : (i64) -> ()
^next(%b: i64 loc("b.c":3:4)):
  return %b : !word
}
