func.func @f(%arg0: i8) -> i8 {
  %0 = arith.constant -128 : i8
  %1 = arith.muli %arg0, %0 overflow<nsw> : i8
  return %1 : i8
}
