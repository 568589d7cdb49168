func.func @f(%arg0: f8E8M0FNU) -> f32 {
  %0 = arith.extf %arg0 : f8E8M0FNU to f32
  return %0 : f32
}
