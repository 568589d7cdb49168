// FAULT: The constant folder negates MIN.
// PASSES: --canonicalize
// OPTIONS: --index-width 64
// REPORT: https://github.com/llvm/llvm-project/pull/223127
func.func @f() -> index {
  %n = index.constant -9223372036854775808
  %d = index.constant 8
  %r = index.ceildivs %n, %d
  return %r : index
}
