// FAULT: The expansion turns the least f8E8M0FNU, 2^-127, into zero.
// PASSES: --arith-expand=include-f8e8m0
func.func @f(%x: f8E8M0FNU) -> f32 {
  %0 = arith.extf %x : f8E8M0FNU to f32
  return %0 : f32
}
