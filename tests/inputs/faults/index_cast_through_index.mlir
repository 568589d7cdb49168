// FAULT: A round trip from i64 is removed, although `index` may have 32 bits.
// PASSES: --canonicalize
// REPORT: https://github.com/llvm/llvm-project/pull/184876
func.func @f(%x: i64) -> i64 {
  %0 = arith.index_cast %x : i64 to index
  %1 = arith.index_cast %0 : index to i64
  return %1 : i64
}
