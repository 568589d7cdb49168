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
  %2 = arith.constant -2147483648 : i32
  %3 = llvm.freeze %2 : i32
  %4 = arith.constant 0 : i1
  %5 = llvm.freeze %4 : i1
  %6 = arith.constant 0 : i32
  %7 = llvm.freeze %6 : i32
  %8 = llvm.freeze %4 : i1
  // arith.minimumf
  %9 = arith.bitcast %3 : i32 to f32
  %10 = arith.bitcast %7 : i32 to f32
  %11:1 = "arith.minimumf"(%9, %10) : (f32, f32) -> f32
  %12 = arith.bitcast %11#0 : f32 to i32
  %13 = llvm.freeze %12 : i32
  %14 = arith.ori %5, %8 : i1
  llvm.cond_br %14, ^poison15, ^defined15
^poison15:
  %16 = llvm.mlir.addressof @text56 : !llvm.ptr
  %17 = llvm.call @printf(%16) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  llvm.br ^next15
^defined15:
  %18 = arith.bitcast %13 : i32 to f32
  %19 = arith.extf %18 : f32 to f64
  %20 = llvm.mlir.addressof @text113 : !llvm.ptr
  %21 = llvm.call @printf(%20, %19) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, f64) -> i32
  %22 = arith.extui %13 : i32 to i64
  %23 = llvm.mlir.addressof @text170 : !llvm.ptr
  %24 = llvm.call @printf(%23, %22) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i64) -> i32
  llvm.br ^next15
^next15:
  %25 = llvm.mlir.addressof @text230 : !llvm.ptr
  %26 = llvm.call @printf(%25) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  llvm.return
}

llvm.func @after() {
  %0 = llvm.mlir.addressof @text283 : !llvm.ptr
  %1 = llvm.call @printf(%0) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  %2 = arith.constant -2147483648 : i32
  %3 = llvm.freeze %2 : i32
  %4 = arith.constant 0 : i1
  %5 = llvm.freeze %4 : i1
  %6 = arith.constant 0 : i32
  %7 = llvm.freeze %6 : i32
  %8 = llvm.freeze %4 : i1
  // arith.cmpf
  %9 = arith.bitcast %3 : i32 to f32
  %10 = arith.bitcast %7 : i32 to f32
  %11:1 = "arith.cmpf"(%9, %10) <{predicate = 11 : i64}> : (f32, f32) -> i1
  %12 = llvm.freeze %11#0 : i1
  %13 = arith.ori %5, %8 : i1
  // arith.select
  %14 = arith.bitcast %3 : i32 to f32
  %15 = arith.bitcast %7 : i32 to f32
  %16:1 = "arith.select"(%12, %14, %15) : (i1, f32, f32) -> f32
  %17 = arith.bitcast %16#0 : f32 to i32
  %18 = llvm.freeze %17 : i32
  %19 = arith.constant -1 : i1
  %20 = arith.cmpi eq, %19, %12 : i1
  %21 = arith.select %20, %5, %8 : i1
  %22 = arith.ori %13, %21 : i1
  // arith.cmpf
  %23 = arith.bitcast %7 : i32 to f32
  %24 = arith.bitcast %7 : i32 to f32
  %25:1 = "arith.cmpf"(%23, %24) <{predicate = 14 : i64}> : (f32, f32) -> i1
  %26 = llvm.freeze %25#0 : i1
  // arith.select
  %27 = arith.bitcast %7 : i32 to f32
  %28 = arith.bitcast %18 : i32 to f32
  %29:1 = "arith.select"(%26, %27, %28) : (i1, f32, f32) -> f32
  %30 = arith.bitcast %29#0 : f32 to i32
  %31 = llvm.freeze %30 : i32
  %32 = arith.cmpi eq, %19, %26 : i1
  %33 = arith.select %32, %8, %22 : i1
  %34 = arith.ori %8, %33 : i1
  llvm.cond_br %34, ^poison35, ^defined35
^poison35:
  %36 = llvm.mlir.addressof @text340 : !llvm.ptr
  %37 = llvm.call @printf(%36) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  llvm.br ^next35
^defined35:
  %38 = arith.bitcast %31 : i32 to f32
  %39 = arith.extf %38 : f32 to f64
  %40 = llvm.mlir.addressof @text398 : !llvm.ptr
  %41 = llvm.call @printf(%40, %39) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, f64) -> i32
  %42 = arith.extui %31 : i32 to i64
  %43 = llvm.mlir.addressof @text455 : !llvm.ptr
  %44 = llvm.call @printf(%43, %42) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i64) -> i32
  llvm.br ^next35
^next35:
  %45 = llvm.mlir.addressof @text515 : !llvm.ptr
  %46 = llvm.call @printf(%45) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  llvm.return
}

llvm.func @main() {
  llvm.call @before() : () -> ()
  llvm.call @after() : () -> ()
  llvm.return
}
