// FAULT: A difference compared with zero becomes a comparison of its operands, although it may wrap.
// PASSES: --canonicalize
// REPORT: https://github.com/llvm/llvm-project/issues/216042
func.func @f(%x: index, %y: index) -> i1 {
  %0 = index.constant 0
  %1 = index.sub %x, %y
  %2 = index.cmp slt(%0, %1)
  return %2 : i1
}
