func.func @dim(%x: i8) -> i8 {
  %zero = arith.constant 0 : i8
  %c100 = arith.constant 100 : i8
  %0 = dsp.add_sat %zero, %x : i8
  %1 = dsp.sub_sat %0, %c100 : i8
  %2 = dsp.sub_sat %1, %c100 : i8
  return %2 : i8
}
