// Runs the real ops of both sides. Poison is an i1 beside each value.
llvm.func @printf(!llvm.ptr, ...) -> i32
llvm.mlir.global internal constant @text0("before:\00")
llvm.mlir.global internal constant @text56(" poison\00")
llvm.mlir.global internal constant @text113(" %lld\00")
llvm.mlir.global internal constant @text169("\n\00")
llvm.mlir.global internal constant @text222("after:\00")
llvm.mlir.global internal constant @text279(" poison\00")
llvm.mlir.global internal constant @text337(" %lld\00")
llvm.mlir.global internal constant @text393("\n\00")

llvm.func @before() {
  %0 = llvm.mlir.addressof @text0 : !llvm.ptr
  %1 = llvm.call @printf(%0) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  %2 = arith.constant -1 : i8
  %3 = llvm.freeze %2 : i8
  %4 = arith.constant 0 : i1
  %5 = llvm.freeze %4 : i1
  %6 = arith.constant 1 : i8
  %7 = llvm.freeze %6 : i8
  %8 = llvm.freeze %4 : i1
  %9 = llvm.freeze %2 : i8
  %10 = llvm.freeze %4 : i1
  // arith.subi
  %11:1 = "arith.subi"(%3, %9) : (i8, i8) -> i8
  %12 = llvm.freeze %11#0 : i8
  %13 = arith.ori %5, %10 : i1
  %14 = arith.cmpi ult, %3, %9 : i8
  %15 = arith.ori %13, %14 : i1
  // arith.subi
  %16:1 = "arith.subi"(%7, %12) : (i8, i8) -> i8
  %17 = llvm.freeze %16#0 : i8
  %18 = arith.ori %8, %15 : i1
  %19 = arith.cmpi ult, %7, %12 : i8
  %20 = arith.ori %18, %19 : i1
  llvm.cond_br %20, ^poison21, ^defined21
^poison21:
  %22 = llvm.mlir.addressof @text56 : !llvm.ptr
  %23 = llvm.call @printf(%22) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  llvm.br ^next21
^defined21:
  %24 = arith.extsi %17 : i8 to i64
  %25 = llvm.mlir.addressof @text113 : !llvm.ptr
  %26 = llvm.call @printf(%25, %24) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i64) -> i32
  llvm.br ^next21
^next21:
  %27 = llvm.mlir.addressof @text169 : !llvm.ptr
  %28 = llvm.call @printf(%27) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  llvm.return
}

llvm.func @after() {
  %0 = llvm.mlir.addressof @text222 : !llvm.ptr
  %1 = llvm.call @printf(%0) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  %2 = arith.constant -1 : i8
  %3 = llvm.freeze %2 : i8
  %4 = arith.constant 0 : i1
  %5 = llvm.freeze %4 : i1
  %6 = arith.constant 0 : i8
  %7 = llvm.freeze %6 : i8
  %8 = llvm.freeze %4 : i1
  // arith.subi
  %9:1 = "arith.subi"(%7, %3) : (i8, i8) -> i8
  %10 = llvm.freeze %9#0 : i8
  %11 = arith.ori %5, %8 : i1
  %12 = arith.cmpi ult, %7, %3 : i8
  %13 = arith.ori %11, %12 : i1
  llvm.cond_br %13, ^poison14, ^defined14
^poison14:
  %15 = llvm.mlir.addressof @text279 : !llvm.ptr
  %16 = llvm.call @printf(%15) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  llvm.br ^next14
^defined14:
  %17 = arith.extsi %10 : i8 to i64
  %18 = llvm.mlir.addressof @text337 : !llvm.ptr
  %19 = llvm.call @printf(%18, %17) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i64) -> i32
  llvm.br ^next14
^next14:
  %20 = llvm.mlir.addressof @text393 : !llvm.ptr
  %21 = llvm.call @printf(%20) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  llvm.return
}

llvm.func @main() {
  llvm.call @before() : () -> ()
  llvm.call @after() : () -> ()
  llvm.return
}
