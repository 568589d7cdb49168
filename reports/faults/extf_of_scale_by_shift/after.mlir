func.func @f(%arg0: f8E8M0FNU) -> f32 {
  %0 = arith.bitcast %arg0 : f8E8M0FNU to i8
  %1 = arith.constant -1 : i8
  %2 = arith.constant -1 : i32
  %3 = arith.constant 23 : i32
  %4 = arith.extui %0 : i8 to i32
  %5 = arith.shli %4, %3 : i32
  %6 = arith.cmpi eq, %0, %1 : i8
  %7 = arith.select %6, %2, %5 : i32
  %8 = arith.bitcast %7 : i32 to f32
  return %8 : f32
}
