func.func @f(%arg0: index, %arg1: index) -> i1 {
  %0 = index.cmp slt(%arg1, %arg0)
  return %0 : i1
}
