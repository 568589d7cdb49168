// FAULT: The range of `ceildivsi` leaves out the quotient of MIN.
// PASSES: --int-range-optimizations
// REPORT: https://github.com/llvm/llvm-project/pull/215696
func.func @f(%x: i8) -> i1 {
  %d = arith.constant 4 : i8
  %k = arith.constant -32 : i8
  %q = arith.ceildivsi %x, %d : i8
  %r = arith.cmpi sle, %q, %k : i8
  return %r : i1
}
