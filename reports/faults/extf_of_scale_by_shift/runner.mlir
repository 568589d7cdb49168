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
  %2 = arith.constant 0 : i8
  %3 = llvm.freeze %2 : i8
  %4 = arith.constant 0 : i1
  %5 = llvm.freeze %4 : i1
  // arith.extf
  %6 = arith.bitcast %3 : i8 to f8E8M0FNU
  %7:1 = "arith.extf"(%6) : (f8E8M0FNU) -> f32
  %8 = arith.bitcast %7#0 : f32 to i32
  %9 = llvm.freeze %8 : i32
  llvm.cond_br %5, ^poison10, ^defined10
^poison10:
  %11 = llvm.mlir.addressof @text56 : !llvm.ptr
  %12 = llvm.call @printf(%11) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  llvm.br ^next10
^defined10:
  %13 = arith.bitcast %9 : i32 to f32
  %14 = arith.extf %13 : f32 to f64
  %15 = llvm.mlir.addressof @text113 : !llvm.ptr
  %16 = llvm.call @printf(%15, %14) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, f64) -> i32
  %17 = arith.extui %9 : i32 to i64
  %18 = llvm.mlir.addressof @text170 : !llvm.ptr
  %19 = llvm.call @printf(%18, %17) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i64) -> i32
  llvm.br ^next10
^next10:
  %20 = llvm.mlir.addressof @text230 : !llvm.ptr
  %21 = llvm.call @printf(%20) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  llvm.return
}

llvm.func @after() {
  %0 = llvm.mlir.addressof @text283 : !llvm.ptr
  %1 = llvm.call @printf(%0) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  %2 = arith.constant 0 : i8
  %3 = llvm.freeze %2 : i8
  %4 = arith.constant 0 : i1
  %5 = llvm.freeze %4 : i1
  // arith.bitcast
  %6 = arith.bitcast %3 : i8 to f8E8M0FNU
  %7:1 = "arith.bitcast"(%6) : (f8E8M0FNU) -> i8
  %8 = llvm.freeze %7#0 : i8
  %9 = arith.constant -1 : i8
  %10 = llvm.freeze %9 : i8
  %11 = llvm.freeze %4 : i1
  %12 = arith.constant -1 : i32
  %13 = llvm.freeze %12 : i32
  %14 = llvm.freeze %4 : i1
  %15 = arith.constant 23 : i32
  %16 = llvm.freeze %15 : i32
  %17 = llvm.freeze %4 : i1
  // arith.extui
  %18:1 = "arith.extui"(%8) : (i8) -> i32
  %19 = llvm.freeze %18#0 : i32
  // arith.shli
  %20:1 = "arith.shli"(%19, %16) : (i32, i32) -> i32
  %21 = llvm.freeze %20#0 : i32
  %22 = arith.ori %5, %17 : i1
  %23 = arith.constant 32 : i32
  %24 = arith.cmpi ult, %16, %23 : i32
  %25 = arith.constant true
  %26 = arith.xori %24, %25 : i1
  %27 = arith.ori %22, %26 : i1
  // arith.cmpi
  %28:1 = "arith.cmpi"(%8, %10) <{predicate = 0 : i64}> : (i8, i8) -> i1
  %29 = llvm.freeze %28#0 : i1
  %30 = arith.ori %5, %11 : i1
  // arith.select
  %31:1 = "arith.select"(%29, %13, %21) : (i1, i32, i32) -> i32
  %32 = llvm.freeze %31#0 : i32
  %33 = arith.constant -1 : i1
  %34 = arith.cmpi eq, %33, %29 : i1
  %35 = arith.select %34, %14, %27 : i1
  %36 = arith.ori %30, %35 : i1
  // arith.bitcast
  %37:1 = "arith.bitcast"(%32) : (i32) -> f32
  %38 = arith.bitcast %37#0 : f32 to i32
  %39 = llvm.freeze %38 : i32
  llvm.cond_br %36, ^poison40, ^defined40
^poison40:
  %41 = llvm.mlir.addressof @text340 : !llvm.ptr
  %42 = llvm.call @printf(%41) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  llvm.br ^next40
^defined40:
  %43 = arith.bitcast %39 : i32 to f32
  %44 = arith.extf %43 : f32 to f64
  %45 = llvm.mlir.addressof @text398 : !llvm.ptr
  %46 = llvm.call @printf(%45, %44) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, f64) -> i32
  %47 = arith.extui %39 : i32 to i64
  %48 = llvm.mlir.addressof @text455 : !llvm.ptr
  %49 = llvm.call @printf(%48, %47) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i64) -> i32
  llvm.br ^next40
^next40:
  %50 = llvm.mlir.addressof @text515 : !llvm.ptr
  %51 = llvm.call @printf(%50) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  llvm.return
}

llvm.func @main() {
  llvm.call @before() : () -> ()
  llvm.call @after() : () -> ()
  llvm.return
}
