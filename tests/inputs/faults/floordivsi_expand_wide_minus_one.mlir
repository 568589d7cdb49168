// FAULT: Beyond 64 bits, the expansion adds 2^64 - 1 where it means -1.
// PASSES: --arith-expand
func.func @f(%x: i128) -> i128 {
  %d = arith.constant 2 : i128
  %r = arith.floordivsi %x, %d : i128
  return %r : i128
}
