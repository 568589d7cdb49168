func.func @f(%arg0: i32) -> i1 {
  %0 = arith.constant 255 : i32
  %1 = arith.constant 20 : i32
  %2 = arith.andi %arg0, %0 : i32
  %3 = arith.cmpi slt, %2, %1 : i32
  return %3 : i1
}
