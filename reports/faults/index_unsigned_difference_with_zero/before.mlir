func.func @f(%arg0: index, %arg1: index) -> i1 {
  %0 = index.sub %arg0, %arg1
  %1 = index.constant 0
  %2 = index.cmp ult(%0, %1)
  return %2 : i1
}
