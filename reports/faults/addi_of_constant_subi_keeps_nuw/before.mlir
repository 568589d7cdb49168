func.func @f(%arg0: i8) -> i8 {
  %0 = arith.constant 1 : i8
  %1 = arith.subi %0, %arg0 overflow<nuw> : i8
  %2 = arith.constant -1 : i8
  %3 = arith.addi %1, %2 overflow<nuw> : i8
  return %3 : i8
}
