// RUN: %assay opt --expand-bf16 --expand-f8e8m0 %s -o %t
// RUN: %reread %t | %check %s --implicit-check-not=arith.extf --implicit-check-not=arith.truncf
// RUN: %assay check --timeout 120 %s %t
// RUN: %assay opt --arith-expand %s | %check %s --check-prefix=KEPT

// CHECK-LABEL: @casts
// CHECK:       arith.extf %{{.*}} : f32 to f64
// KEPT-NOT:    arith.bitcast
func.func @casts(%x: vector<2xbf16>, %y: f32, %s: f8E8M0FNU) -> (vector<2xf32>, bf16, f64) {
  %0 = arith.extf %x : vector<2xbf16> to vector<2xf32>
  %1 = arith.truncf %y : f32 to bf16
  %2 = arith.extf %s : f8E8M0FNU to f64
  return %0, %1, %2 : vector<2xf32>, bf16, f64
}
