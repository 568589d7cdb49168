func.func @f(%arg0: f32) -> f32 {
  %0 = spirv.Constant 0.000000e+00 : f32
  %1 = spirv.FRem %arg0, %0 : f32
  return %1 : f32
}
