// Locations and resources outlast the passes, also through a tool.
// RUN: %assay opt --canonicalize --cse --normalize %s | %reread --mlir-print-debuginfo | %check %s
// RUN: %assay opt --tool mlir-opt-22 --canonicalize --cse --normalize %s | %reread --mlir-print-debuginfo | %check %s

// CHECK: arith.cmpi slt, {{.*}} loc(#[[PLACE:.*]])
// CHECK: dense_resource<blob>
// CHECK: #[[PLACE]] = loc("user.c":3:4)
// CHECK: blob: "0x010000000102"
func.func @f(%x: i8, %y: i8) -> (i1, tensor<2xi8>) {
  %data = arith.constant dense_resource<blob> : tensor<2xi8>
  %more = arith.cmpi sgt, %x, %y : i8 loc("user.c":3:4)
  return %more, %data : i1, tensor<2xi8>
}
{-# dialect_resources: { builtin: { blob: "0x010000000102" } } #-}
