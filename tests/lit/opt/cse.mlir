// RUN: %assay opt --cse %s | %reread | %check %s

// CHECK-LABEL: @flags_attributes_and_commutation
// CHECK-NEXT: %[[SUM:.*]] = arith.addi %arg0, %arg1 : i8
// CHECK-NEXT: %[[NSW:.*]] = arith.addi %arg0, %arg1 overflow<nsw>
// CHECK-NEXT: %[[MARKED:.*]] = arith.addi %arg0, %arg1 {my.a, my.b}
// CHECK-NEXT: %[[LEFT:.*]] = arith.subi %arg0, %arg1
// CHECK-NEXT: %[[RIGHT:.*]] = arith.subi %arg1, %arg0
// CHECK-NEXT: "test.use"(%[[SUM]], %[[SUM]], %[[NSW]], %[[MARKED]], %[[MARKED]], %[[LEFT]], %[[RIGHT]])
func.func @flags_attributes_and_commutation(%x: i8, %y: i8) {
  %0 = arith.addi %x, %y : i8
  %1 = arith.addi %y, %x : i8
  %2 = arith.addi %x, %y overflow<nsw> : i8
  %3 = arith.addi %x, %y {my.a, my.b} : i8
  %4 = arith.addi %x, %y {my.b, my.a} : i8
  %5 = arith.subi %x, %y : i8
  %6 = arith.subi %y, %x : i8
  "test.use"(%0, %1, %2, %3, %4, %5, %6) : (i8, i8, i8, i8, i8, i8, i8) -> ()
  return
}

// CHECK-LABEL: @only_symmetric_predicates_commute
// CHECK-COUNT-2: arith.cmpi slt
// CHECK-NEXT: arith.cmpi ne
// CHECK-NEXT: return
func.func @only_symmetric_predicates_commute(%x: i8, %y: i8) -> (i1, i1, i1, i1) {
  %0 = arith.cmpi slt, %x, %y : i8
  %1 = arith.cmpi slt, %y, %x : i8
  %2 = arith.cmpi ne, %x, %y : i8
  %3 = arith.cmpi ne, %y, %x : i8
  return %0, %1, %2, %3 : i1, i1, i1, i1
}

// CHECK-LABEL: @reads_picks_and_unknown_ops_stay_apart
// CHECK-COUNT-2: memref.load
// CHECK-COUNT-2: llvm.freeze
// CHECK-COUNT-2: "test.make"
// CHECK-COUNT-2: memref.alloc
func.func @reads_picks_and_unknown_ops_stay_apart(%x: i8, %m: memref<i8>) {
  %0 = memref.load %m[] : memref<i8>
  memref.store %x, %m[] : memref<i8>
  %1 = memref.load %m[] : memref<i8>
  %2 = llvm.freeze %x : i8
  %3 = llvm.freeze %x : i8
  %4 = "test.make"() : () -> i8
  %5 = "test.make"() : () -> i8
  %6 = memref.alloc() : memref<i8>
  %7 = memref.alloc() : memref<i8>
  "test.use"(%0, %1, %2, %3, %4, %5, %6, %7) : (i8, i8, i8, i8, i8, i8, memref<i8>, memref<i8>) -> ()
  return
}

// CHECK-LABEL: @regions
// CHECK-NEXT: %[[OUTER:.*]] = arith.muli
// CHECK-NEXT: scf.if
// CHECK-NEXT: arith.divsi %[[OUTER]]
// CHECK: else
// CHECK-NEXT: arith.divsi %[[OUTER]]
// CHECK: "test.isolated"
// CHECK-NEXT: arith.constant 1
// CHECK: arith.divsi %[[OUTER]]
func.func @regions(%x: i8, %p: i1) {
  %outer = arith.muli %x, %x : i8
  scf.if %p {
    %0 = arith.muli %x, %x : i8
    %1 = arith.divsi %0, %x : i8
    "test.use"(%1) : (i8) -> ()
  } else {
    %0 = arith.divsi %outer, %x : i8
    "test.use"(%0) : (i8) -> ()
  }
  %one = arith.constant 1 : i8
  "test.isolated"(%one) ({
    %0 = arith.constant 1 : i8
    "test.end"(%0) : (i8) -> ()
  }) : (i8) -> ()
  %after = arith.divsi %outer, %x : i8
  "test.use"(%after) : (i8) -> ()
  return
}

// CHECK-LABEL: @equal_loops
// CHECK: %[[FIRST:.*]] = scf.for
// CHECK: %[[OTHER:.*]] = scf.for
// CHECK: return %[[FIRST]], %[[FIRST]], %[[OTHER]]
func.func @equal_loops(%n: index) -> (index, index, index) {
  %0 = scf.for %i = %n to %n step %n iter_args(%s = %n) -> index {
    %t = arith.subi %s, %i : index
    scf.yield %t : index
  }
  %1 = scf.for %i = %n to %n step %n iter_args(%s = %n) -> index {
    %t = arith.subi %s, %i : index
    scf.yield %t : index
  }
  %2 = scf.for %i = %n to %n step %n iter_args(%s = %n) -> index {
    %t = arith.subi %i, %s : index
    scf.yield %t : index
  }
  return %0, %1, %2 : index, index, index
}

// CHECK-LABEL: @blocks
// CHECK-NEXT: %[[FIRST:.*]] = arith.muli
// CHECK: arith.subi %[[FIRST]]
// CHECK: arith.subi %[[FIRST]]
func.func @blocks(%x: i8, %p: i1) -> i8 {
  %0 = arith.muli %x, %x : i8
  cf.cond_br %p, ^side, ^join
^side:
  %1 = arith.subi %0, %x : i8
  "test.use"(%1) : (i8) -> ()
  cf.br ^join
^join:
  %2 = arith.muli %x, %x : i8
  %3 = arith.subi %2, %x : i8
  return %3 : i8
}
