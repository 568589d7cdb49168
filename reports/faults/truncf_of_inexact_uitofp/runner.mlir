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
  %2 = arith.constant 879308963747725279 : i64
  %3 = llvm.freeze %2 : i64
  %4 = arith.constant 0 : i1
  %5 = llvm.freeze %4 : i1
  // arith.uitofp
  %6:1 = "arith.uitofp"(%3) : (i64) -> f64
  %7 = arith.bitcast %6#0 : f64 to i64
  %8 = llvm.freeze %7 : i64
  // arith.truncf
  %9 = arith.bitcast %8 : i64 to f64
  %10:1 = "arith.truncf"(%9) : (f64) -> f32
  %11 = arith.bitcast %10#0 : f32 to i32
  %12 = llvm.freeze %11 : i32
  llvm.cond_br %5, ^poison13, ^defined13
^poison13:
  %14 = llvm.mlir.addressof @text56 : !llvm.ptr
  %15 = llvm.call @printf(%14) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  llvm.br ^next13
^defined13:
  %16 = arith.bitcast %12 : i32 to f32
  %17 = arith.extf %16 : f32 to f64
  %18 = llvm.mlir.addressof @text113 : !llvm.ptr
  %19 = llvm.call @printf(%18, %17) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, f64) -> i32
  %20 = arith.extui %12 : i32 to i64
  %21 = llvm.mlir.addressof @text170 : !llvm.ptr
  %22 = llvm.call @printf(%21, %20) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i64) -> i32
  llvm.br ^next13
^next13:
  %23 = llvm.mlir.addressof @text230 : !llvm.ptr
  %24 = llvm.call @printf(%23) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  llvm.return
}

llvm.func @after() {
  %0 = llvm.mlir.addressof @text283 : !llvm.ptr
  %1 = llvm.call @printf(%0) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  %2 = arith.constant 879308963747725279 : i64
  %3 = llvm.freeze %2 : i64
  %4 = arith.constant 0 : i1
  %5 = llvm.freeze %4 : i1
  // arith.uitofp
  %6:1 = "arith.uitofp"(%3) : (i64) -> f32
  %7 = arith.bitcast %6#0 : f32 to i32
  %8 = llvm.freeze %7 : i32
  llvm.cond_br %5, ^poison9, ^defined9
^poison9:
  %10 = llvm.mlir.addressof @text340 : !llvm.ptr
  %11 = llvm.call @printf(%10) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  llvm.br ^next9
^defined9:
  %12 = arith.bitcast %8 : i32 to f32
  %13 = arith.extf %12 : f32 to f64
  %14 = llvm.mlir.addressof @text398 : !llvm.ptr
  %15 = llvm.call @printf(%14, %13) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, f64) -> i32
  %16 = arith.extui %8 : i32 to i64
  %17 = llvm.mlir.addressof @text455 : !llvm.ptr
  %18 = llvm.call @printf(%17, %16) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i64) -> i32
  llvm.br ^next9
^next9:
  %19 = llvm.mlir.addressof @text515 : !llvm.ptr
  %20 = llvm.call @printf(%19) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  llvm.return
}

llvm.func @main() {
  llvm.call @before() : () -> ()
  llvm.call @after() : () -> ()
  llvm.return
}
