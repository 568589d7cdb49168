// FAULT: The expansion goes through an integer, which cannot hold every float.
// PASSES: --math-expand-ops
// REPORT: https://github.com/llvm/llvm-project/pull/170028
func.func @f(%x: f32) -> f32 {
  %a = math.absf %x : f32
  %r = math.ceil %a : f32
  return %r : f32
}
