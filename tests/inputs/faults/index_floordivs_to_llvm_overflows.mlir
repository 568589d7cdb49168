// FAULT: The lowering divides MIN by -1 in the arm that is not chosen.
// PASSES: --convert-index-to-llvm
// OPTIONS: --index-width 64
func.func @f(%x: index) -> index {
  %d = index.constant -1
  %r = index.floordivs %x, %d
  return %r : index
}
