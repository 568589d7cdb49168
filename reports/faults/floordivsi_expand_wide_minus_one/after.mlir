func.func @f(%arg0: i128) -> i128 {
  %0 = arith.constant 2 : i128
  %1 = arith.divsi %arg0, %0 : i128
  %2 = arith.muli %1, %0 : i128
  %3 = arith.cmpi ne, %arg0, %2 : i128
  %4 = arith.constant 0 : i128
  %5 = arith.cmpi slt, %arg0, %4 : i128
  %6 = arith.cmpi slt, %0, %4 : i128
  %7 = arith.cmpi ne, %5, %6 : i1
  %8 = arith.andi %3, %7 : i1
  %9 = arith.constant 18446744073709551615 : i128
  %10 = arith.addi %1, %9 : i128
  %11 = arith.select %8, %10, %1 : i128
  return %11 : i128
}
