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
  %2 = arith.constant -1 : i32
  %3 = llvm.freeze %2 : i32
  %4 = arith.constant 0 : i1
  %5 = llvm.freeze %4 : i1
  %6 = arith.constant 127 : i32
  %7 = llvm.freeze %6 : i32
  %8 = llvm.freeze %4 : i1
  %9 = arith.constant 60 : i32
  %10 = llvm.freeze %9 : i32
  %11 = llvm.freeze %4 : i1
  // arith.andi
  %12:1 = "arith.andi"(%3, %7) : (i32, i32) -> i32
  %13 = llvm.freeze %12#0 : i32
  %14 = arith.ori %5, %8 : i1
  // arith.addi
  %15:1 = "arith.addi"(%13, %10) : (i32, i32) -> i32
  %16 = llvm.freeze %15#0 : i32
  %17 = arith.ori %11, %14 : i1
  %18 = arith.extsi %10 : i32 to i128
  %19 = arith.extsi %13 : i32 to i128
  %20 = arith.addi %18, %19 : i128
  %21 = arith.trunci %20 : i128 to i32
  %22 = arith.extsi %21 : i32 to i128
  %23 = arith.cmpi ne, %20, %22 : i128
  %24 = arith.ori %17, %23 : i1
  llvm.cond_br %24, ^poison25, ^defined25
^poison25:
  %26 = llvm.mlir.addressof @text56 : !llvm.ptr
  %27 = llvm.call @printf(%26) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  llvm.br ^next25
^defined25:
  %28 = arith.extsi %16 : i32 to i64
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
  %2 = arith.constant -1 : i32
  %3 = llvm.freeze %2 : i32
  %4 = arith.constant 0 : i1
  %5 = llvm.freeze %4 : i1
  %6 = arith.constant 60 : i8
  %7 = llvm.freeze %6 : i8
  %8 = llvm.freeze %4 : i1
  %9 = arith.constant 127 : i32
  %10 = llvm.freeze %9 : i32
  %11 = llvm.freeze %4 : i1
  // arith.andi
  %12:1 = "arith.andi"(%3, %10) : (i32, i32) -> i32
  %13 = llvm.freeze %12#0 : i32
  %14 = arith.ori %5, %11 : i1
  // arith.trunci
  %15:1 = "arith.trunci"(%13) : (i32) -> i8
  %16 = llvm.freeze %15#0 : i8
  // arith.addi
  %17:1 = "arith.addi"(%16, %7) : (i8, i8) -> i8
  %18 = llvm.freeze %17#0 : i8
  %19 = arith.ori %8, %14 : i1
  %20 = arith.extsi %7 : i8 to i80
  %21 = arith.extsi %16 : i8 to i80
  %22 = arith.addi %20, %21 : i80
  %23 = arith.trunci %22 : i80 to i8
  %24 = arith.extsi %23 : i8 to i80
  %25 = arith.cmpi ne, %22, %24 : i80
  %26 = arith.ori %19, %25 : i1
  // arith.extui
  %27:1 = "arith.extui"(%18) : (i8) -> i32
  %28 = llvm.freeze %27#0 : i32
  llvm.cond_br %26, ^poison29, ^defined29
^poison29:
  %30 = llvm.mlir.addressof @text279 : !llvm.ptr
  %31 = llvm.call @printf(%30) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  llvm.br ^next29
^defined29:
  %32 = arith.extsi %28 : i32 to i64
  %33 = llvm.mlir.addressof @text337 : !llvm.ptr
  %34 = llvm.call @printf(%33, %32) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i64) -> i32
  llvm.br ^next29
^next29:
  %35 = llvm.mlir.addressof @text393 : !llvm.ptr
  %36 = llvm.call @printf(%35) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  llvm.return
}

llvm.func @main() {
  llvm.call @before() : () -> ()
  llvm.call @after() : () -> ()
  llvm.return
}
