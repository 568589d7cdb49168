func.func @f(%arg0: i32) -> i32 {
  %0 = arith.constant 25 : i32
  %1 = arith.shrui %arg0, %0 : i32
  %2 = arith.constant 8 : i32
  %3 = arith.shrui %1, %2 : i32
  return %3 : i32
}
