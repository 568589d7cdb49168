// FAULT: The lowering negates MIN, so the quotient has the wrong sign.
// PASSES: --convert-index-to-llvm
// OPTIONS: --index-width 64
// REPORT: https://github.com/llvm/llvm-project/pull/215696
func.func @f(%x: index) -> index {
  %d = index.constant 4
  %r = index.ceildivs %x, %d
  return %r : index
}
