func.func @f(%arg0: i32) -> i32 {
  %0 = spirv.Constant 0 : i32
  %1 = spirv.IAddCarry %arg0, %0 : !spirv.struct<(i32, i32)>
  %2 = "spirv.CompositeExtract"(%1) <{indices = [0 : i32]}> : (!spirv.struct<(i32, i32)>) -> i32
  return %2 : i32
}
