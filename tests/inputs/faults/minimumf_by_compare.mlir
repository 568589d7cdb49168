// FAULT: The two zeros compare equal, so the second operand wins.
// PASSES: --arith-expand
func.func @f(%x: f32, %y: f32) -> f32 {
  %0 = arith.minimumf %x, %y : f32
  return %0 : f32
}
