func.func @f(%arg0: f32) -> f32 {
  %0 = arith.constant 1.000000e+00 : f32
  %1 = arith.constant 0.000000e+00 : f32
  %2 = math.absf %arg0 : f32
  %3 = arith.fptosi %2 : f32 to i64
  %4 = arith.sitofp %3 : i64 to f32
  %5 = math.copysign %4, %2 : f32
  %6 = arith.cmpf ogt, %2, %5 : f32
  %7 = arith.select %6, %0, %1 : f32
  %8 = arith.addf %5, %7 : f32
  return %8 : f32
}
