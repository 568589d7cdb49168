// FAULT: A sum is narrowed and keeps `nsw`, although it fits only as unsigned.
// PASSES: --arith-int-range-narrowing=int-bitwidths-supported=8
func.func @f(%x: i32) -> i32 {
  %mask = arith.constant 127 : i32
  %k = arith.constant 60 : i32
  %v = arith.andi %x, %mask : i32
  %r = arith.addi %v, %k overflow<nsw> : i32
  return %r : i32
}
