func.func @f() -> index {
  %0 = index.constant 1152921504606846976
  return %0 : index
}
