// FAULT: The SPIR-V op is undefined for a divisor of zero, by its description in MLIR.
// PASSES: --convert-arith-to-spirv
func.func @f(%x: f32) -> f32 {
  %y = arith.constant 0.0 : f32
  %r = arith.remf %x, %y : f32
  return %r : f32
}
