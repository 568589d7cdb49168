func.func @f(%arg0: index, %arg1: index) -> i1 {
  %0 = index.constant 0
  %1 = index.sub %arg0, %arg1
  %2 = index.cmp slt(%0, %1)
  return %2 : i1
}
