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
  %2 = arith.constant -1 : i16
  %3 = llvm.freeze %2 : i16
  %4 = arith.constant 0 : i1
  %5 = llvm.freeze %4 : i1
  %6 = arith.constant 8 : i16
  %7 = llvm.freeze %6 : i16
  %8 = llvm.freeze %4 : i1
  // arith.shrsi
  %9:1 = "arith.shrsi"(%3, %7) : (i16, i16) -> i16
  %10 = llvm.freeze %9#0 : i16
  %11 = arith.ori %5, %8 : i1
  %12 = arith.constant 16 : i16
  %13 = arith.cmpi ult, %7, %12 : i16
  %14 = arith.constant true
  %15 = arith.xori %13, %14 : i1
  %16 = arith.ori %11, %15 : i1
  // arith.trunci
  %17:1 = "arith.trunci"(%10) : (i16) -> i8
  %18 = llvm.freeze %17#0 : i8
  %19 = arith.trunci %10 : i16 to i8
  %20 = arith.extsi %19 : i8 to i16
  %21 = arith.cmpi eq, %10, %20 : i16
  %22 = arith.constant true
  %23 = arith.xori %21, %22 : i1
  %24 = arith.ori %16, %23 : i1
  llvm.cond_br %24, ^poison25, ^defined25
^poison25:
  %26 = llvm.mlir.addressof @text56 : !llvm.ptr
  %27 = llvm.call @printf(%26) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  llvm.br ^next25
^defined25:
  %28 = arith.extsi %18 : i8 to i64
  %29 = llvm.mlir.addressof @text113 : !llvm.ptr
  %30 = llvm.call @printf(%29, %28) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i64) -> i32
  llvm.br ^next25
^next25:
  %31 = llvm.mlir.addressof @text169 : !llvm.ptr
  %32 = llvm.call @printf(%31) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  llvm.return
}

llvm.func @after() {
  %0 = llvm.mlir.addressof @text222 : !llvm.ptr
  %1 = llvm.call @printf(%0) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  %2 = arith.constant -1 : i16
  %3 = llvm.freeze %2 : i16
  %4 = arith.constant 0 : i1
  %5 = llvm.freeze %4 : i1
  %6 = arith.constant 8 : i16
  %7 = llvm.freeze %6 : i16
  %8 = llvm.freeze %4 : i1
  // arith.shrui
  %9:1 = "arith.shrui"(%3, %7) : (i16, i16) -> i16
  %10 = llvm.freeze %9#0 : i16
  %11 = arith.ori %5, %8 : i1
  %12 = arith.constant 16 : i16
  %13 = arith.cmpi ult, %7, %12 : i16
  %14 = arith.constant true
  %15 = arith.xori %13, %14 : i1
  %16 = arith.ori %11, %15 : i1
  // arith.trunci
  %17:1 = "arith.trunci"(%10) : (i16) -> i8
  %18 = llvm.freeze %17#0 : i8
  %19 = arith.trunci %10 : i16 to i8
  %20 = arith.extsi %19 : i8 to i16
  %21 = arith.cmpi eq, %10, %20 : i16
  %22 = arith.constant true
  %23 = arith.xori %21, %22 : i1
  %24 = arith.ori %16, %23 : i1
  llvm.cond_br %24, ^poison25, ^defined25
^poison25:
  %26 = llvm.mlir.addressof @text279 : !llvm.ptr
  %27 = llvm.call @printf(%26) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  llvm.br ^next25
^defined25:
  %28 = arith.extsi %18 : i8 to i64
  %29 = llvm.mlir.addressof @text337 : !llvm.ptr
  %30 = llvm.call @printf(%29, %28) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i64) -> i32
  llvm.br ^next25
^next25:
  %31 = llvm.mlir.addressof @text393 : !llvm.ptr
  %32 = llvm.call @printf(%31) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  llvm.return
}

llvm.func @main() {
  llvm.call @before() : () -> ()
  llvm.call @after() : () -> ()
  llvm.return
}
