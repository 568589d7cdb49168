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
  %2 = arith.constant -2147483648 : i32
  %3 = llvm.freeze %2 : i32
  %4 = arith.constant 0 : i1
  %5 = llvm.freeze %4 : i1
  // arith.trunci
  %6:1 = "arith.trunci"(%3) : (i32) -> i16
  %7 = llvm.freeze %6#0 : i16
  // arith.trunci
  %8:1 = "arith.trunci"(%7) : (i16) -> i8
  %9 = llvm.freeze %8#0 : i8
  %10 = arith.trunci %7 : i16 to i8
  %11 = arith.extsi %10 : i8 to i16
  %12 = arith.cmpi eq, %7, %11 : i16
  %13 = arith.constant true
  %14 = arith.xori %12, %13 : i1
  %15 = arith.ori %5, %14 : i1
  llvm.cond_br %15, ^poison16, ^defined16
^poison16:
  %17 = llvm.mlir.addressof @text56 : !llvm.ptr
  %18 = llvm.call @printf(%17) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  llvm.br ^next16
^defined16:
  %19 = arith.extsi %9 : i8 to i64
  %20 = llvm.mlir.addressof @text113 : !llvm.ptr
  %21 = llvm.call @printf(%20, %19) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i64) -> i32
  llvm.br ^next16
^next16:
  %22 = llvm.mlir.addressof @text169 : !llvm.ptr
  %23 = llvm.call @printf(%22) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  llvm.return
}

llvm.func @after() {
  %0 = llvm.mlir.addressof @text222 : !llvm.ptr
  %1 = llvm.call @printf(%0) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  %2 = arith.constant -2147483648 : i32
  %3 = llvm.freeze %2 : i32
  %4 = arith.constant 0 : i1
  %5 = llvm.freeze %4 : i1
  // arith.trunci
  %6:1 = "arith.trunci"(%3) : (i32) -> i8
  %7 = llvm.freeze %6#0 : i8
  %8 = arith.trunci %3 : i32 to i8
  %9 = arith.extsi %8 : i8 to i32
  %10 = arith.cmpi eq, %3, %9 : i32
  %11 = arith.constant true
  %12 = arith.xori %10, %11 : i1
  %13 = arith.ori %5, %12 : i1
  llvm.cond_br %13, ^poison14, ^defined14
^poison14:
  %15 = llvm.mlir.addressof @text279 : !llvm.ptr
  %16 = llvm.call @printf(%15) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  llvm.br ^next14
^defined14:
  %17 = arith.extsi %7 : i8 to i64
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
