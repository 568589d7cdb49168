func.func @f(%arg0: i32) -> f32 {
  %0 = spirv.Constant 255 : i32
  %1 = spirv.BitwiseAnd %arg0, %0 : i32
  %2 = spirv.ConvertSToF %1 : i32 to f32
  return %2 : f32
}
