// FAULT: The sign of the result is chosen by comparing the dividend with its absolute value, which for MIN is MIN.
// PASSES: --convert-arith-to-spirv
func.func @f(%x: i32) -> i32 {
  %d = arith.constant 2147483647 : i32
  %r = arith.remsi %x, %d : i32
  return %r : i32
}
