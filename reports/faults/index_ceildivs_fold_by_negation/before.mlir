func.func @f() -> index {
  %0 = index.constant -9223372036854775808
  %1 = index.constant 8
  %2 = index.ceildivs %0, %1
  return %2 : index
}
