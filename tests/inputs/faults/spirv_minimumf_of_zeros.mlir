// FAULT: `spirv.GL.FMin` does not order the two zeros, by its description in MLIR.
// PASSES: --convert-arith-to-spirv
func.func @f(%x: f32, %y: f32) -> f32 {
  %r = arith.minimumf %x, %y : f32
  return %r : f32
}
