func.func @f(%arg0: i32) -> i32 {
  %0 = arith.constant 60 : i8
  %1 = arith.constant 127 : i32
  %2 = arith.andi %arg0, %1 : i32
  %3 = arith.trunci %2 : i32 to i8
  %4 = arith.addi %3, %0 overflow<nsw> : i8
  %5 = arith.extui %4 : i8 to i32
  return %5 : i32
}
