func.func @f(%arg0: i32) -> i1 {
  %0 = arith.constant 20 : i8
  %1 = arith.constant 255 : i32
  %2 = arith.andi %arg0, %1 : i32
  %3 = arith.trunci %2 : i32 to i8
  %4 = arith.cmpi slt, %3, %0 : i8
  return %4 : i1
}
