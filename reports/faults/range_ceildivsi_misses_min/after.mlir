func.func @f(%arg0: i8) -> i1 {
  %0 = arith.constant false
  return %0 : i1
}
