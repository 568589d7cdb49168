func.func @f(%arg0: index) -> index {
  %0 = index.constant -1
  %1 = index.floordivs %arg0, %0
  return %1 : index
}
