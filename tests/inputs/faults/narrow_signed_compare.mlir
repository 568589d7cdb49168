// FAULT: A signed comparison is narrowed to a type in which its operands change sign.
// PASSES: --arith-int-range-narrowing=int-bitwidths-supported=8
// REPORT: https://github.com/llvm/llvm-project/pull/189676
func.func @f(%x: i32) -> i1 {
  %mask = arith.constant 255 : i32
  %k = arith.constant 20 : i32
  %v = arith.andi %x, %mask : i32
  %r = arith.cmpi slt, %v, %k : i32
  return %r : i1
}
