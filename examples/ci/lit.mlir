// The first line checks that the pass does what you expect, and the second that this is sound.
// RUN: mlir-opt %s --canonicalize | FileCheck %s
// RUN: assay check --tool mlir-opt --passes='--canonicalize' %s

// CHECK-LABEL: func @cancel
// CHECK-NEXT: return %arg0
func.func @cancel(%x: i32, %y: i32) -> i32 {
  %sum = arith.addi %x, %y : i32
  %difference = arith.subi %sum, %y : i32
  return %difference : i32
}
