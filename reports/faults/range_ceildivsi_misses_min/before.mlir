func.func @f(%arg0: i8) -> i1 {
  %0 = arith.constant 4 : i8
  %1 = arith.constant -32 : i8
  %2 = arith.ceildivsi %arg0, %0 : i8
  %3 = arith.cmpi sle, %2, %1 : i8
  return %3 : i1
}
