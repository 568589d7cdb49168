// FAULT: A shift is narrowed to a type that is no wider than its amount.
// PASSES: --arith-int-range-narrowing=int-bitwidths-supported=8
func.func @f(%x: i32) -> i32 {
  %c25 = arith.constant 25 : i32
  %0 = arith.shrui %x, %c25 : i32
  %c8 = arith.constant 8 : i32
  %1 = arith.shrui %0, %c8 : i32
  return %1 : i32
}
