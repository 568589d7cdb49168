// Runs the real ops of both sides. Poison is an i1 beside each value.
llvm.func @printf(!llvm.ptr, ...) -> i32
llvm.mlir.global internal constant @text0("before:\00")
llvm.mlir.global internal constant @text56(" poison\00")
llvm.mlir.global internal constant @text113(" %.17g\00")
llvm.mlir.global internal constant @text170(" (0x%llX)\00")
llvm.mlir.global internal constant @text230("\n\00")
llvm.mlir.global internal constant @text283("after:\00")
llvm.mlir.global internal constant @text340(" poison\00")
llvm.mlir.global internal constant @text398(" %.17g\00")
llvm.mlir.global internal constant @text455(" (0x%llX)\00")
llvm.mlir.global internal constant @text515("\n\00")

llvm.func @before() {
  %0 = llvm.mlir.addressof @text0 : !llvm.ptr
  %1 = llvm.call @printf(%0) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  %2 = arith.constant 2139095040 : i32
  %3 = llvm.freeze %2 : i32
  %4 = arith.constant 0 : i1
  %5 = llvm.freeze %4 : i1
  // math.absf
  %6 = arith.bitcast %3 : i32 to f32
  %7:1 = "math.absf"(%6) : (f32) -> f32
  %8 = arith.bitcast %7#0 : f32 to i32
  %9 = llvm.freeze %8 : i32
  // math.ceil
  %10 = arith.bitcast %9 : i32 to f32
  %11:1 = "math.ceil"(%10) : (f32) -> f32
  %12 = arith.bitcast %11#0 : f32 to i32
  %13 = llvm.freeze %12 : i32
  llvm.cond_br %5, ^poison14, ^defined14
^poison14:
  %15 = llvm.mlir.addressof @text56 : !llvm.ptr
  %16 = llvm.call @printf(%15) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  llvm.br ^next14
^defined14:
  %17 = arith.bitcast %13 : i32 to f32
  %18 = arith.extf %17 : f32 to f64
  %19 = llvm.mlir.addressof @text113 : !llvm.ptr
  %20 = llvm.call @printf(%19, %18) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, f64) -> i32
  %21 = arith.extui %13 : i32 to i64
  %22 = llvm.mlir.addressof @text170 : !llvm.ptr
  %23 = llvm.call @printf(%22, %21) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i64) -> i32
  llvm.br ^next14
^next14:
  %24 = llvm.mlir.addressof @text230 : !llvm.ptr
  %25 = llvm.call @printf(%24) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  llvm.return
}

llvm.func @after() {
  %0 = llvm.mlir.addressof @text283 : !llvm.ptr
  %1 = llvm.call @printf(%0) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  %2 = arith.constant 2139095040 : i32
  %3 = llvm.freeze %2 : i32
  %4 = arith.constant 0 : i1
  %5 = llvm.freeze %4 : i1
  %6 = arith.constant 1065353216 : i32
  %7 = llvm.freeze %6 : i32
  %8 = llvm.freeze %4 : i1
  %9 = arith.constant 0 : i32
  %10 = llvm.freeze %9 : i32
  %11 = llvm.freeze %4 : i1
  // math.absf
  %12 = arith.bitcast %3 : i32 to f32
  %13:1 = "math.absf"(%12) : (f32) -> f32
  %14 = arith.bitcast %13#0 : f32 to i32
  %15 = llvm.freeze %14 : i32
  // arith.fptosi
  %16 = arith.bitcast %15 : i32 to f32
  %17:1 = "arith.fptosi"(%16) : (f32) -> i64
  %18 = llvm.freeze %17#0 : i64
  %19 = arith.bitcast %15 : i32 to f32
  %20 = arith.extf %19 : f32 to f64
  %21 = arith.constant 0x43E0000000000000 : f64
  %22 = arith.cmpf olt, %20, %21 : f64
  %23 = arith.constant 0xC3E0000000000000 : f64
  %24 = arith.cmpf oge, %20, %23 : f64
  %25 = arith.andi %22, %24 : i1
  %26 = arith.constant true
  %27 = arith.xori %25, %26 : i1
  %28 = arith.ori %5, %27 : i1
  // arith.sitofp
  %29:1 = "arith.sitofp"(%18) : (i64) -> f32
  %30 = arith.bitcast %29#0 : f32 to i32
  %31 = llvm.freeze %30 : i32
  // math.copysign
  %32 = arith.bitcast %31 : i32 to f32
  %33 = arith.bitcast %15 : i32 to f32
  %34:1 = "math.copysign"(%32, %33) : (f32, f32) -> f32
  %35 = arith.bitcast %34#0 : f32 to i32
  %36 = llvm.freeze %35 : i32
  %37 = arith.ori %5, %28 : i1
  // arith.cmpf
  %38 = arith.bitcast %15 : i32 to f32
  %39 = arith.bitcast %36 : i32 to f32
  %40:1 = "arith.cmpf"(%38, %39) <{predicate = 2 : i64}> : (f32, f32) -> i1
  %41 = llvm.freeze %40#0 : i1
  %42 = arith.ori %5, %37 : i1
  // arith.select
  %43 = arith.bitcast %7 : i32 to f32
  %44 = arith.bitcast %10 : i32 to f32
  %45:1 = "arith.select"(%41, %43, %44) : (i1, f32, f32) -> f32
  %46 = arith.bitcast %45#0 : f32 to i32
  %47 = llvm.freeze %46 : i32
  %48 = arith.constant -1 : i1
  %49 = arith.cmpi eq, %48, %41 : i1
  %50 = arith.select %49, %8, %11 : i1
  %51 = arith.ori %42, %50 : i1
  // arith.addf
  %52 = arith.bitcast %36 : i32 to f32
  %53 = arith.bitcast %47 : i32 to f32
  %54:1 = "arith.addf"(%52, %53) : (f32, f32) -> f32
  %55 = arith.bitcast %54#0 : f32 to i32
  %56 = llvm.freeze %55 : i32
  %57 = arith.ori %37, %51 : i1
  llvm.cond_br %57, ^poison58, ^defined58
^poison58:
  %59 = llvm.mlir.addressof @text340 : !llvm.ptr
  %60 = llvm.call @printf(%59) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  llvm.br ^next58
^defined58:
  %61 = arith.bitcast %56 : i32 to f32
  %62 = arith.extf %61 : f32 to f64
  %63 = llvm.mlir.addressof @text398 : !llvm.ptr
  %64 = llvm.call @printf(%63, %62) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, f64) -> i32
  %65 = arith.extui %56 : i32 to i64
  %66 = llvm.mlir.addressof @text455 : !llvm.ptr
  %67 = llvm.call @printf(%66, %65) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i64) -> i32
  llvm.br ^next58
^next58:
  %68 = llvm.mlir.addressof @text515 : !llvm.ptr
  %69 = llvm.call @printf(%68) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  llvm.return
}

llvm.func @main() {
  llvm.call @before() : () -> ()
  llvm.call @after() : () -> ()
  llvm.return
}
