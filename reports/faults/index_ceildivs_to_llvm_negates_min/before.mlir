func.func @f(%arg0: index) -> index {
  %0 = index.constant 4
  %1 = index.ceildivs %arg0, %0
  return %1 : index
}
