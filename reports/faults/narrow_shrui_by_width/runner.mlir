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
  %2 = arith.constant 0 : i32
  %3 = llvm.freeze %2 : i32
  %4 = arith.constant 0 : i1
  %5 = llvm.freeze %4 : i1
  %6 = arith.constant 25 : i32
  %7 = llvm.freeze %6 : i32
  %8 = llvm.freeze %4 : i1
  // arith.shrui
  %9:1 = "arith.shrui"(%3, %7) : (i32, i32) -> i32
  %10 = llvm.freeze %9#0 : i32
  %11 = arith.ori %5, %8 : i1
  %12 = arith.constant 32 : i32
  %13 = arith.cmpi ult, %7, %12 : i32
  %14 = arith.constant true
  %15 = arith.xori %13, %14 : i1
  %16 = arith.ori %11, %15 : i1
  %17 = arith.constant 8 : i32
  %18 = llvm.freeze %17 : i32
  %19 = llvm.freeze %4 : i1
  // arith.shrui
  %20:1 = "arith.shrui"(%10, %18) : (i32, i32) -> i32
  %21 = llvm.freeze %20#0 : i32
  %22 = arith.ori %16, %19 : i1
  %23 = arith.cmpi ult, %18, %12 : i32
  %24 = arith.constant true
  %25 = arith.xori %23, %24 : i1
  %26 = arith.ori %22, %25 : i1
  llvm.cond_br %26, ^poison27, ^defined27
^poison27:
  %28 = llvm.mlir.addressof @text56 : !llvm.ptr
  %29 = llvm.call @printf(%28) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  llvm.br ^next27
^defined27:
  %30 = arith.extsi %21 : i32 to i64
  %31 = llvm.mlir.addressof @text113 : !llvm.ptr
  %32 = llvm.call @printf(%31, %30) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i64) -> i32
  llvm.br ^next27
^next27:
  %33 = llvm.mlir.addressof @text169 : !llvm.ptr
  %34 = llvm.call @printf(%33) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  llvm.return
}

llvm.func @after() {
  %0 = llvm.mlir.addressof @text222 : !llvm.ptr
  %1 = llvm.call @printf(%0) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  %2 = arith.constant 0 : i32
  %3 = llvm.freeze %2 : i32
  %4 = arith.constant 0 : i1
  %5 = llvm.freeze %4 : i1
  %6 = arith.constant 8 : i8
  %7 = llvm.freeze %6 : i8
  %8 = llvm.freeze %4 : i1
  %9 = arith.constant 25 : i32
  %10 = llvm.freeze %9 : i32
  %11 = llvm.freeze %4 : i1
  // arith.shrui
  %12:1 = "arith.shrui"(%3, %10) : (i32, i32) -> i32
  %13 = llvm.freeze %12#0 : i32
  %14 = arith.ori %5, %11 : i1
  %15 = arith.constant 32 : i32
  %16 = arith.cmpi ult, %10, %15 : i32
  %17 = arith.constant true
  %18 = arith.xori %16, %17 : i1
  %19 = arith.ori %14, %18 : i1
  // arith.trunci
  %20:1 = "arith.trunci"(%13) : (i32) -> i8
  %21 = llvm.freeze %20#0 : i8
  // arith.shrui
  %22:1 = "arith.shrui"(%21, %7) : (i8, i8) -> i8
  %23 = llvm.freeze %22#0 : i8
  %24 = arith.ori %8, %19 : i1
  %25 = arith.cmpi ult, %7, %6 : i8
  %26 = arith.constant true
  %27 = arith.xori %25, %26 : i1
  %28 = arith.ori %24, %27 : i1
  // arith.extui
  %29:1 = "arith.extui"(%23) : (i8) -> i32
  %30 = llvm.freeze %29#0 : i32
  llvm.cond_br %28, ^poison31, ^defined31
^poison31:
  %32 = llvm.mlir.addressof @text279 : !llvm.ptr
  %33 = llvm.call @printf(%32) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  llvm.br ^next31
^defined31:
  %34 = arith.extsi %30 : i32 to i64
  %35 = llvm.mlir.addressof @text337 : !llvm.ptr
  %36 = llvm.call @printf(%35, %34) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i64) -> i32
  llvm.br ^next31
^next31:
  %37 = llvm.mlir.addressof @text393 : !llvm.ptr
  %38 = llvm.call @printf(%37) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  llvm.return
}

llvm.func @main() {
  llvm.call @before() : () -> ()
  llvm.call @after() : () -> ()
  llvm.return
}
