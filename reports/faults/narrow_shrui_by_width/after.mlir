func.func @f(%arg0: i32) -> i32 {
  %0 = arith.constant 8 : i8
  %1 = arith.constant 25 : i32
  %2 = arith.shrui %arg0, %1 : i32
  %3 = arith.trunci %2 : i32 to i8
  %4 = arith.shrui %3, %0 : i8
  %5 = arith.extui %4 : i8 to i32
  return %5 : i32
}
