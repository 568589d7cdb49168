// RUN: %assay opt --canonicalize %s | %reread | %check %s

// CHECK-LABEL: spirv.func @older_names
// CHECK-NEXT: %[[SEVEN:.*]] = spirv.Constant 7 : i32
// CHECK-NEXT: spirv.ReturnValue %[[SEVEN]]
spv.module Logical GLSL450 {
  spv.func @older_names() -> i32 "None" {
    %0 = spv.Constant 3 : i32
    %1 = spv.Constant -4 : i32
    %2 = spv.GLSL.SAbs %1 : i32
    %3 = "spv.IAdd"(%0, %2) : (i32, i32) -> i32
    spv.ReturnValue %3 : i32
  }
}

// CHECK-LABEL: @without_a_meaning
// CHECK: spirv.IAdd {{.*}} {no_signed_wrap}
// CHECK: spirv.BitwiseXor
// CHECK: llvm.xor
// CHECK: llvm.intr.is.fpclass
// CHECK: llvm.select
func.func @without_a_meaning() -> (i32, i32, i32, i1, f32) {
  %max = spirv.Constant 2147483647 : i32
  %0 = spirv.IAdd %max, %max {no_signed_wrap} : i32
  %undefined = spirv.Undef : i32
  %1 = spirv.BitwiseXor %undefined, %max : i32
  %undef = llvm.mlir.undef : i32
  %2 = llvm.xor %undef, %max : i32
  %zero = llvm.mlir.constant(0.0 : f32) : f32
  %3 = "llvm.intr.is.fpclass"(%zero) <{bit = 96 : i32}> : (f32) -> i1
  %true = llvm.mlir.constant(true) : i1
  %4 = llvm.select %true, %zero, %zero {fastmathFlags = #llvm.fastmath<nnan>} : i1, f32
  return %0, %1, %2, %3, %4 : i32, i32, i32, i1, f32
}
