// One op for each format of smt/index.smt, smt/llvm.smt and smt/spirv.smt.
func.func @index(%i: index, %s: si8) {
  %0 = index.constant {a.b} -5
  %1 = index.bool.constant true
  %2 = index.sizeof
  %3 = index.ceildivs %i, %0 {a.b}
  %4 = index.cmp ule(%i, %3)
  %5 = index.casts %i : index to ui64
  %6 = index.castu %s : si8 to index
  return
}

func.func @llvm(%a: i32, %c: i1, %f: f32, %v: vector<2xi32>, %p: !llvm.ptr, %s: vector<[4]xi32>) {
  %0 = llvm.mlir.constant(-1 : i32) : i32
  %1 = llvm.mlir.constant(true) : i1
  %2 = llvm.mlir.constant(dense<[1.5, -0.0]> : vector<2xf32>) : vector<2xf32>
  %3 = llvm.mlir.constant("text") : !llvm.array<4 x i8>
  %4 = llvm.mlir.zero : f32
  %5 = llvm.mlir.zero : !llvm.ptr
  %6 = llvm.mlir.poison : vector<2xi32>
  %7 = llvm.mlir.poison : !llvm.struct<(i32, i1)>
  %8 = llvm.mlir.undef : i32
  %9 = llvm.freeze %a : i32
  %10 = llvm.add %a, %a overflow<nsw, nuw> {a.b} : i32
  %11 = llvm.shl %v, %v : vector<2xi32>
  %12 = llvm.mul %s, %s overflow<nuw> : vector<[4]xi32>
  %13 = llvm.sdiv exact %a, %a : i32
  %14 = llvm.or disjoint %a, %a : i32
  %15 = llvm.urem %a, %a : i32
  %16 = llvm.icmp "sle" %v, %v : vector<2xi32>
  %17 = llvm.icmp "eq" %p, %p : !llvm.ptr
  %18 = llvm.select %c, %v, %v : i1, vector<2xi32>
  %19 = llvm.select %16, %v, %v : vector<2xi1>, vector<2xi32>
  %20 = llvm.select %c, %f, %f {fastmathFlags = #llvm.fastmath<nnan>} : i1, f32
  %21 = llvm.select %c, %p, %p : i1, !llvm.ptr
  %22 = llvm.trunc %a overflow<nsw> : i32 to i8
  %23 = llvm.zext nneg %a : i32 to i64
  %24 = llvm.uitofp nneg %a : i32 to f32
  %25 = llvm.fpext %f : f32 to f64
  %26 = llvm.bitcast %v : vector<2xi32> to i64
  %27 = llvm.fneg %f {fastmathFlags = #llvm.fastmath<fast>} : f32
  %28 = llvm.fadd %f, %f {fastmathFlags = #llvm.fastmath<nnan, reassoc>} : f32
  %29 = llvm.fcmp "_true" %f, %f : f32
  %30 = llvm.fcmp "uno" %f, %f {fastmathFlags = #llvm.fastmath<ninf>} : f32
  %31 = llvm.intr.fshl(%a, %a, %a) : (i32, i32, i32) -> i32
  %32 = llvm.intr.powi(%2, %a) {fastmathFlags = #llvm.fastmath<afn>} : (vector<2xf32>, i32) -> vector<2xf32>
  %33 = "llvm.intr.ctlz"(%a) <{is_zero_poison = false}> : (i32) -> i32
  %34 = "llvm.intr.abs"(%a) <{is_int_min_poison = true}> : (i32) -> i32
  %35 = "llvm.intr.smul.with.overflow"(%a, %a) : (i32, i32) -> !llvm.struct<(i32, i1)>
  %36 = llvm.extractvalue %35[1] : !llvm.struct<(i32, i1)>
  %37 = llvm.insertvalue %a, %7[0] : !llvm.struct<(i32, i1)>
  %38 = "llvm.intr.is.fpclass"(%f) <{bit = 504 : i32}> : (f32) -> i1
  %39 = "llvm.intr.is.fpclass"(%f) <{bit = 96 : i32}> : (f32) -> i1
  %40 = llvm.intr.experimental.constrained.fptrunc %f upward ignore : f32 to f16
  %41 = "llvm.intr.experimental.constrained.fptrunc"(%f)
      <{fpExceptionBehavior = 0 : i64, roundingmode = 7 : i64}> : (f32) -> f16
  %42 = "llvm.intr.experimental.constrained.fptrunc"(%f)
      <{fpExceptionBehavior = 2 : i64, roundingmode = 1 : i64}> : (f32) -> f16
  return
}

func.func @spirv(%a: i32, %b: ui8, %c: i1, %f: f32, %v: vector<2xsi16>) {
  %0 = spirv.Constant -0.5 : f32
  %1 = spirv.Constant dense<[1, -2]> : vector<2xsi16>
  %2 = spirv.Constant dense<1> : tensor<2xi32> : !spirv.array<2 x i32>
  %3 = spirv.Undef : i32
  %4 = spirv.IAdd %a, %a {no_signed_wrap} : i32
  %5 = spirv.SMod %v, %1 : vector<2xsi16>
  %6 = spirv.IAddCarry %a, %a : !spirv.struct<(i32, i32)>
  %7 = spirv.CompositeExtract %6[1 : i32] : !spirv.struct<(i32, i32)>
  %8 = spirv.CompositeConstruct %a, %7 : (i32, i32) -> !spirv.struct<(i32, i32)>
  %9 = spirv.ShiftRightLogical %a, %b : i32, ui8
  %10 = spirv.BitFieldInsert %v, %v, %b, %a : vector<2xsi16>, ui8, i32
  %11 = spirv.BitFieldSExtract %v, %b, %a : vector<2xsi16>, ui8, i32
  %12 = spirv.SLessThan %v, %v : vector<2xsi16>
  %13 = spirv.LogicalNotEqual %12, %12 : vector<2xi1>
  %14 = spirv.Select %c, %v, %v : i1, vector<2xsi16>
  %15 = spirv.Select %12, %v, %v : vector<2xi1>, vector<2xsi16>
  %16 = spirv.FUnordLessThan %f, %0 : f32
  %17 = spirv.IsNan %f : f32
  %18 = spirv.ConvertFToU %f : f32 to ui8
  %19 = spirv.FConvert %f : f32 to f16
  %20 = spirv.Bitcast %v : vector<2xsi16> to f32
  %21 = spirv.GL.UClamp %a, %a, %a : i32
  %22 = spirv.CL.fmax %f, %f : f32
  return
}
