func.func @f(%arg0: i16) -> i8 {
  %0 = arith.constant 8 : i16
  %1 = arith.shrui %arg0, %0 : i16
  %2 = arith.trunci %1 overflow<nsw> : i16 to i8
  return %2 : i8
}
