func.func @f(%arg0: i128) -> i128 {
  %0 = arith.constant 2 : i128
  %1 = arith.floordivsi %arg0, %0 : i128
  return %1 : i128
}
