// FAULT: An i8 that is emulated in 32 bits is converted without extending its sign.
// PASSES: --convert-arith-to-spirv
// REPORT: https://github.com/llvm/llvm-project/pull/186136
func.func @f(%x: i32) -> f32 {
  %b = arith.trunci %x : i32 to i8
  %r = arith.sitofp %b : i8 to f32
  return %r : f32
}
