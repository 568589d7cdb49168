func.func @f(%arg0: i32) -> i32 {
  %0 = arith.constant 127 : i32
  %1 = arith.constant 60 : i32
  %2 = arith.andi %arg0, %0 : i32
  %3 = arith.addi %2, %1 overflow<nsw> : i32
  return %3 : i32
}
