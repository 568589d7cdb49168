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
  %2 = arith.constant 0 : i32
  %3 = llvm.freeze %2 : i32
  %4 = arith.constant 0 : i1
  %5 = llvm.freeze %4 : i1
  %6 = llvm.freeze %2 : i32
  %7 = llvm.freeze %4 : i1
  // arith.divf
  %8 = arith.bitcast %3 : i32 to f32
  %9 = arith.bitcast %6 : i32 to f32
  %10:1 = "arith.divf"(%8, %9) : (f32, f32) -> f32
  %11 = arith.bitcast %10#0 : f32 to i32
  %12 = llvm.freeze %11 : i32
  %13 = arith.ori %5, %7 : i1
  llvm.cond_br %13, ^poison14, ^defined14
^poison14:
  %15 = llvm.mlir.addressof @text56 : !llvm.ptr
  %16 = llvm.call @printf(%15) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  llvm.br ^next14
^defined14:
  %17 = arith.bitcast %12 : i32 to f32
  %18 = arith.extf %17 : f32 to f64
  %19 = llvm.mlir.addressof @text113 : !llvm.ptr
  %20 = llvm.call @printf(%19, %18) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, f64) -> i32
  %21 = arith.extui %12 : i32 to i64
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
  %2 = arith.constant 0 : i32
  %3 = llvm.freeze %2 : i32
  %4 = arith.constant 0 : i1
  %5 = llvm.freeze %4 : i1
  %6 = llvm.freeze %2 : i32
  %7 = llvm.freeze %4 : i1
  // spirv.FDiv
  %8 = arith.bitcast %3 : i32 to f32
  %9 = arith.bitcast %6 : i32 to f32
  %10:1 = "spirv.FDiv"(%8, %9) : (f32, f32) -> f32
  %11 = arith.bitcast %10#0 : f32 to i32
  %12 = llvm.freeze %11 : i32
  %13 = arith.constant 0 : i32
  %14 = arith.bitcast %6 : i32 to f32
  %15 = arith.bitcast %13 : i32 to f32
  %16 = arith.cmpf oeq, %14, %15 : f32
  %17 = arith.ori %5, %7 : i1
  %18 = arith.ori %16, %17 : i1
  llvm.cond_br %18, ^poison19, ^defined19
^poison19:
  %20 = llvm.mlir.addressof @text340 : !llvm.ptr
  %21 = llvm.call @printf(%20) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  llvm.br ^next19
^defined19:
  %22 = arith.bitcast %12 : i32 to f32
  %23 = arith.extf %22 : f32 to f64
  %24 = llvm.mlir.addressof @text398 : !llvm.ptr
  %25 = llvm.call @printf(%24, %23) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, f64) -> i32
  %26 = arith.extui %12 : i32 to i64
  %27 = llvm.mlir.addressof @text455 : !llvm.ptr
  %28 = llvm.call @printf(%27, %26) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i64) -> i32
  llvm.br ^next19
^next19:
  %29 = llvm.mlir.addressof @text515 : !llvm.ptr
  %30 = llvm.call @printf(%29) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  llvm.return
}

llvm.func @main() {
  llvm.call @before() : () -> ()
  llvm.call @after() : () -> ()
  llvm.return
}
