// RUN: %assay opt --normalize %s -o %t
// RUN: %reread %t | %check %s
// RUN: %assay opt --normalize %t | diff - %t

// CHECK-LABEL: @stores
// CHECK-NEXT: arith.constant 5.0
// CHECK-NEXT: arith.muli
// CHECK-NEXT: memref.store
// CHECK-NEXT: arith.constant 2.0
// CHECK-NEXT: arith.addi
// CHECK-NEXT: memref.store
func.func @stores(%i: index, %m: memref<?xf32>) {
  %half = arith.constant 0.5 : f32
  %two = arith.constant 2.0 : f32
  %square = arith.muli %i, %i : index
  %double = arith.addi %i, %i : index
  memref.store %half, %m[%square] : memref<?xf32>
  memref.store %two, %m[%double] : memref<?xf32>
  return
}

// CHECK-LABEL: @two_loops
// CHECK-NEXT: arith.mulf
// CHECK-NEXT: affine.for
// CHECK: affine.for
// CHECK-NEXT: math.log2
func.func @two_loops(%x: f32, %m: memref<16xf32>) {
  %square = arith.mulf %x, %x : f32
  affine.for %i = 0 to 8 {
    memref.store %square, %m[%i] : memref<16xf32>
  }
  %log = math.log2 %square : f32
  affine.for %i = 8 to 16 {
    memref.store %log, %m[%i] : memref<16xf32>
  }
  return
}

// CHECK-LABEL: @loop_bounds
// CHECK-NEXT: arith.constant 0
// CHECK-NEXT: memref.dim
// CHECK-NEXT: arith.constant 2
// CHECK-NEXT: scf.for
// CHECK-NEXT: arith.constant 3
func.func @loop_bounds(%m: memref<?xf32>) {
  %step = arith.constant 2 : index
  %fill = arith.constant 3.0 : f32
  %zero = arith.constant 0 : index
  %size = memref.dim %m, %zero : memref<?xf32>
  scf.for %i = %zero to %size step %step {
    memref.store %fill, %m[%i] : memref<?xf32>
  }
  return
}

// CHECK-LABEL: @reads_and_picks_stay_and_ub_only_goes_down
// CHECK-NEXT: llvm.freeze
// CHECK-NEXT: memref.load
// CHECK-NEXT: "test.effect"
// CHECK-NEXT: scf.if
// CHECK-NEXT: arith.divsi
func.func @reads_and_picks_stay_and_ub_only_goes_down(%i: index, %x: i8, %p: i1, %m: memref<?xi8>) {
  %old = memref.load %m[%i] : memref<?xi8>
  %frozen = llvm.freeze %x : i8
  %quotient = arith.divsi %frozen, %old : i8
  "test.effect"() : () -> ()
  scf.if %p {
    memref.store %quotient, %m[%i] : memref<?xi8>
  }
  return
}

// CHECK-LABEL: @what_may_vary_enters_a_branch_but_no_loop
// CHECK-NEXT: scf.if
// CHECK-NEXT: arith.maxnumf
// CHECK-NEXT: arith.addf {{.*}} fastmath<nsz>
// CHECK-NEXT: tensor.empty
// CHECK-NEXT: affine.for
func.func @what_may_vary_enters_a_branch_but_no_loop(%x: f32, %y: f32, %p: i1) {
  %empty = tensor.empty() : tensor<2xf32>
  %sum = arith.addf %x, %y fastmath<nsz> : f32
  %most = arith.maxnumf %x, %y : f32
  scf.if %p {
    affine.for %i = 0 to 8 {
      "test.effect"(%most, %sum, %empty) : (f32, f32, tensor<2xf32>) -> ()
    }
  }
  return
}

// CHECK-LABEL: @affine_symbols
// CHECK-NEXT: arith.index_cast
// CHECK-NEXT: arith.muli
// CHECK-NEXT: affine.for
// CHECK-NEXT: affine.for
// CHECK-NEXT: arith.addi
// CHECK-NEXT: arith.constant 3
// CHECK-NEXT: affine.apply
// CHECK-NEXT: affine.store
func.func @affine_symbols(%x: i32, %y: index, %m: memref<?xindex>) {
  %three = arith.constant 3 : index
  %stored = arith.addi %y, %y : index
  %cast = arith.index_cast %x : i32 to index
  %bound = arith.muli %cast, %y : index
  affine.for %i = 0 to 8 {
    %place = affine.apply affine_map<(d)[s] -> (d + s)>(%i)[%three]
    affine.for %j = 0 to %bound {
      affine.store %stored, %m[%place] : memref<?xindex>
    }
  }
  return
}

// CHECK-LABEL: @unknown_regions_are_ordered_but_not_entered
// CHECK-NEXT: arith.muli
// CHECK-NEXT: "test.region"() ({
// CHECK-NEXT: arith.subi
// CHECK-NEXT: arith.xori
// CHECK: {a, b}
func.func @unknown_regions_are_ordered_but_not_entered(%x: i8) {
  %outer = arith.muli %x, %x : i8
  "test.region"() ({
    %second = arith.xori %outer, %x : i8
    %first = arith.subi %outer, %x : i8
    "test.end"(%first, %second) : (i8, i8) -> ()
  }) {b, a} : () -> ()
  return
}

// CHECK-LABEL: @comparisons_and_operands
// CHECK-NEXT: arith.cmpi slt, %arg1, %arg0
// CHECK-NEXT: arith.cmpi eq, %arg0, %arg1
// CHECK-NEXT: arith.cmpf ole, %arg3, %arg2 fastmath<nnan>
// CHECK-NEXT: arith.cmpi sgt, %arg0, %arg1 {my.mark}
// CHECK-NEXT: %[[ONE:.*]] = arith.constant 1
// CHECK-NEXT: arith.addi %arg0, %[[ONE]]
// CHECK-NEXT: arith.muli %[[ONE]], %[[ONE]]
func.func @comparisons_and_operands(%x: i8, %y: i8, %f: f32, %g: f32) -> (i1, i1, i1, i1, i8, i8) {
  %one = arith.constant 1 : i8
  %0 = arith.cmpi sgt, %x, %y : i8
  %1 = arith.cmpi eq, %y, %x : i8
  %2 = arith.cmpf oge, %f, %g fastmath<nnan> : f32
  %3 = arith.cmpi sgt, %x, %y {my.mark} : i8
  %4 = arith.addi %one, %x : i8
  %5 = arith.muli %one, %one : i8
  return %0, %1, %2, %3, %4, %5 : i1, i1, i1, i1, i8, i8
}

// The loop has two entries, so only the first block dominates either of its blocks.
// CHECK-LABEL: @blocks
// CHECK-NEXT: arith.muli
// CHECK-NEXT: cf.cond_br
// CHECK: ^bb3:
// CHECK-NEXT: arith.subi
func.func @blocks(%x: i8, %p: i1) -> i8 {
  %last = arith.subi %x, %x : i8
  %shared = arith.muli %x, %x : i8
  cf.cond_br %p, ^one, ^other
^one:
  "test.effect"(%shared) : (i8) -> ()
  cf.br ^other
^other:
  "test.effect"(%shared) : (i8) -> ()
  cf.cond_br %p, ^one, ^exit
^exit:
  return %last : i8
}

// CHECK-LABEL: @a_landing_pad_stays_first
// CHECK: ^bb2:
// CHECK-NEXT: llvm.landingpad
llvm.func @callee()
llvm.func @a_landing_pad_stays_first() attributes {personality = @callee} {
  %address = "llvm.mlir.addressof"() <{global_name = @callee}> : () -> !llvm.ptr
  %clause = "llvm.bitcast"(%address) : (!llvm.ptr) -> !llvm.ptr
  "llvm.invoke"()[^done, ^caught] <{callee = @callee, operandSegmentSizes = array<i32: 0, 0, 0, 0>, op_bundle_sizes = array<i32>}> : () -> ()
^done:
  llvm.return
^caught:
  %pad = "llvm.landingpad"(%clause) <{cleanup}> : (!llvm.ptr) -> i32
  llvm.return
}

// CHECK-LABEL: module @graph
// CHECK-NEXT: arith.subi
// CHECK-NEXT: arith.shli
// CHECK-NEXT: "test.effect"
module @graph {
  %a = arith.subi %b, %b : i8
  %b = arith.shli %a, %a : i8
  "test.effect"(%a) : (i8) -> ()
}
