func.func @f(%arg0: f32) -> f32 {
  %0 = math.absf %arg0 : f32
  %1 = math.ceil %0 : f32
  return %1 : f32
}
