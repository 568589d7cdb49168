func.func @f(%arg0: i8) -> i8 {
  %0 = arith.constant -1 : i8
  %1 = arith.addi %arg0, %0 overflow<nuw> : i8
  return %1 : i8
}
