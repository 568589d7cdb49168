func.func @f(%arg0: i32) -> f32 {
  %0 = arith.trunci %arg0 : i32 to i8
  %1 = arith.sitofp %0 : i8 to f32
  return %1 : f32
}
