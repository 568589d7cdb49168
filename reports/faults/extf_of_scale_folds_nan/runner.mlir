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
  %2 = arith.constant -1 : i8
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
  %2 = arith.constant 2139095040 : i32
  %3 = llvm.freeze %2 : i32
  %4 = arith.constant 0 : i1
  %5 = llvm.freeze %4 : i1
  llvm.cond_br %5, ^poison6, ^defined6
^poison6:
  %7 = llvm.mlir.addressof @text340 : !llvm.ptr
  %8 = llvm.call @printf(%7) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  llvm.br ^next6
^defined6:
  %9 = arith.bitcast %3 : i32 to f32
  %10 = arith.extf %9 : f32 to f64
  %11 = llvm.mlir.addressof @text398 : !llvm.ptr
  %12 = llvm.call @printf(%11, %10) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, f64) -> i32
  %13 = arith.extui %3 : i32 to i64
  %14 = llvm.mlir.addressof @text455 : !llvm.ptr
  %15 = llvm.call @printf(%14, %13) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i64) -> i32
  llvm.br ^next6
^next6:
  %16 = llvm.mlir.addressof @text515 : !llvm.ptr
  %17 = llvm.call @printf(%16) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  llvm.return
}

llvm.func @main() {
  llvm.call @before() : () -> ()
  llvm.call @after() : () -> ()
  llvm.return
}
