// FAULT: Adding zero swaps the sum and the carry.
// PASSES: --canonicalize
func.func @f(%x: i32) -> i32 {
  %z = spirv.Constant 0 : i32
  %s = spirv.IAddCarry %x, %z : !spirv.struct<(i32, i32)>
  %r = spirv.CompositeExtract %s[0 : i32] : !spirv.struct<(i32, i32)>
  return %r : i32
}
