func.func @f(%arg0: i32) -> i32 {
  %0 = spirv.Constant 2147483647 : i32
  %1 = spirv.GL.SAbs %arg0 : i32
  %2 = spirv.GL.SAbs %0 : i32
  %3 = spirv.UMod %1, %2 : i32
  %4 = spirv.IEqual %arg0, %1 : i32
  %5 = spirv.SNegate %3 : i32
  %6 = spirv.Select %4, %3, %5 : i1, i32
  return %6 : i32
}
