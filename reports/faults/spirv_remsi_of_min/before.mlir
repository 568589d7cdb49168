func.func @f(%arg0: i32) -> i32 {
  %0 = arith.constant 2147483647 : i32
  %1 = arith.remsi %arg0, %0 : i32
  return %1 : i32
}
