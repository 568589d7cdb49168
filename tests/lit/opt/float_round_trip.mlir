// MLIR reads the same floats and composites from this file as from what Assay prints, in custom and in generic form.
// RUN: %reread %s > %t.expected
// RUN: %assay opt %s | %reread | diff %t.expected -
// RUN: %reread --mlir-print-op-generic %s | %assay opt - | tee %t.custom | %reread | diff %t.expected -
// RUN: %check %s < %t.custom

// An op that is recognised in generic form is printed in its own syntax.
// CHECK-NOT: "arith.
// CHECK-NOT: "math.
func.func @ops(%x: f32, %h: f16, %s: f8E8M0FNU, %v: vector<2xbf16>, %t: tensor<?xf64>, %i: i32, %p: i1) {
  %0 = arith.addf %x, %x fastmath<fast> : f32
  %1 = arith.remf %v, %v fastmath<nnan, nsz> {mine.a = 1} : vector<2xbf16>
  %2 = arith.cmpf une, %t, %t fastmath<ninf> : tensor<?xf64>
  %3 = arith.cmpf false, %x, %x : f32
  %4 = arith.select %2, %t, %t : tensor<?xi1>, tensor<?xf64>
  %5 = arith.select %p, %v, %v : vector<2xbf16>
  %6 = arith.truncf %x : f32 to f16
  %7 = arith.truncf %x to_nearest_even : f32 to bf16
  %8 = arith.truncf %x to_nearest_away fastmath<contract> : f32 to f16
  %9 = arith.extf %s : f8E8M0FNU to f32
  %10 = arith.scaling_extf %h, %s fastmath<afn> : f16, f8E8M0FNU to f32
  %11 = arith.scaling_truncf %x, %s upward : f32, f8E8M0FNU to f16
  %12 = arith.bitcast %v : vector<2xbf16> to vector<2xf16>
  %13 = arith.uitofp %p : i1 to f64
  %14 = arith.fptosi %t : tensor<?xf64> to tensor<?xi8>
  %15 = math.fma %x, %x, %x : f32
  %16 = math.fpowi %x, %i : f32, i32
  %17 = math.isnan %v : vector<2xbf16>
  %18 = math.ipowi %i, %i : i32
  return
}

func.func @constants() {
  %0 = arith.constant 0.1 : f16
  %1 = arith.constant -0.0 : bf16
  %2 = arith.constant 123456789. : f32
  %3 = arith.constant 1.23456789E-20 : f32
  %4 = arith.constant 4.9e-324 : f64
  %5 = arith.constant 0.1234567891
  %6 = arith.constant 0x7FA00001 : f32
  %7 = arith.constant 0xFC00 : f16
  %8 = arith.constant 0x00 : f8E8M0FNU
  %9 = arith.constant 0xFF : f8E8M0FNU
  // Just above a tie of f32. MLIR goes by way of a double, which lands on the tie.
  %10 = arith.constant 1.00000005960464477539062500001 : f32
  %11 = arith.constant dense<-2.5> : vector<[4]xf32>
  %12 = arith.constant dense<[[1.0, 0x7F80], [-0.0, 3.3]]> : tensor<2x2xbf16>
  %13 = arith.constant dense<"0x0000803F000000C0"> : tensor<2xf32>
  return
}

// CHECK: sym_name = "others"
func.func @others(%e: vector<2xf8E4M3FN>, %x: f32, %i: i32, %v: vector<2xi32>, %s: !spirv.struct<(i32,vector<2xf32>)>,
                  %a: !spirv.struct<(i32 [0], !spirv.array<2 x f32, stride=4> [4])>,
                  %d: !llvm.struct<(ptr, i64, array<2 x struct<"named", packed (i8, ptr<1>)>>)>) {
  %0 = arith.cmpf olt, %e, %e : vector<2xf8E4M3FN>
  %1 = arith.truncf %x : f32 to f8E8M0FNU
  %2 = arith.constant 1.5 : f128
  %3 = spirv.CompositeConstruct %i, %v : (i32, vector<2xi32>) -> vector<3xi32>
  %4 = spirv.CompositeExtract %s[1 : i32, 0 : i32] : !spirv.struct<(i32, vector<2xf32>)>
  %5 = spirv.CompositeExtract %a[1 : i32, 1 : i32] : !spirv.struct<(i32 [0], !spirv.array<2 x f32, stride=4> [4])>
  %6 = spirv.CompositeInsert %i, %v[1 : i32] : i32 into vector<2xi32>
  %7 = llvm.extractvalue %d[2, 1, 1] : !llvm.struct<(ptr, i64, array<2 x struct<"named", packed (i8, ptr<1>)>>)>
  %8 = llvm.insertvalue %7, %d[2, 0, 1] : !llvm.struct<(ptr, i64, array<2 x struct<"named", packed (i8, ptr<1>)>>)>
  %9:2 = builtin.unrealized_conversion_cast %i, %x : i32, f32 to ui32, i32 {mine.a}
  ub.unreachable
}
