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
  %2 = arith.constant 1 : i8
  %3 = llvm.freeze %2 : i8
  %4 = arith.constant 0 : i1
  %5 = llvm.freeze %4 : i1
  %6 = arith.constant -1 : i8
  %7 = llvm.freeze %6 : i8
  %8 = llvm.freeze %4 : i1
  // arith.addi
  %9:1 = "arith.addi"(%3, %7) : (i8, i8) -> i8
  %10 = llvm.freeze %9#0 : i8
  %11 = arith.ori %5, %8 : i1
  %12 = arith.extsi %3 : i8 to i80
  %13 = arith.extsi %7 : i8 to i80
  %14 = arith.addi %12, %13 : i80
  %15 = arith.trunci %14 : i80 to i8
  %16 = arith.extsi %15 : i8 to i80
  %17 = arith.cmpi ne, %14, %16 : i80
  %18 = arith.ori %11, %17 : i1
  %19 = arith.constant -128 : i8
  %20 = llvm.freeze %19 : i8
  %21 = llvm.freeze %4 : i1
  // arith.addi
  %22:1 = "arith.addi"(%10, %20) : (i8, i8) -> i8
  %23 = llvm.freeze %22#0 : i8
  %24 = arith.ori %18, %21 : i1
  %25 = arith.extsi %10 : i8 to i80
  %26 = arith.extsi %20 : i8 to i80
  %27 = arith.addi %25, %26 : i80
  %28 = arith.trunci %27 : i80 to i8
  %29 = arith.extsi %28 : i8 to i80
  %30 = arith.cmpi ne, %27, %29 : i80
  %31 = arith.ori %24, %30 : i1
  llvm.cond_br %31, ^poison32, ^defined32
^poison32:
  %33 = llvm.mlir.addressof @text56 : !llvm.ptr
  %34 = llvm.call @printf(%33) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  llvm.br ^next32
^defined32:
  %35 = arith.extsi %23 : i8 to i64
  %36 = llvm.mlir.addressof @text113 : !llvm.ptr
  %37 = llvm.call @printf(%36, %35) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i64) -> i32
  llvm.br ^next32
^next32:
  %38 = llvm.mlir.addressof @text169 : !llvm.ptr
  %39 = llvm.call @printf(%38) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  llvm.return
}

llvm.func @after() {
  %0 = llvm.mlir.addressof @text222 : !llvm.ptr
  %1 = llvm.call @printf(%0) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  %2 = arith.constant 1 : i8
  %3 = llvm.freeze %2 : i8
  %4 = arith.constant 0 : i1
  %5 = llvm.freeze %4 : i1
  %6 = arith.constant 127 : i8
  %7 = llvm.freeze %6 : i8
  %8 = llvm.freeze %4 : i1
  // arith.addi
  %9:1 = "arith.addi"(%3, %7) : (i8, i8) -> i8
  %10 = llvm.freeze %9#0 : i8
  %11 = arith.ori %5, %8 : i1
  %12 = arith.extsi %3 : i8 to i80
  %13 = arith.extsi %7 : i8 to i80
  %14 = arith.addi %12, %13 : i80
  %15 = arith.trunci %14 : i80 to i8
  %16 = arith.extsi %15 : i8 to i80
  %17 = arith.cmpi ne, %14, %16 : i80
  %18 = arith.ori %11, %17 : i1
  llvm.cond_br %18, ^poison19, ^defined19
^poison19:
  %20 = llvm.mlir.addressof @text279 : !llvm.ptr
  %21 = llvm.call @printf(%20) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  llvm.br ^next19
^defined19:
  %22 = arith.extsi %10 : i8 to i64
  %23 = llvm.mlir.addressof @text337 : !llvm.ptr
  %24 = llvm.call @printf(%23, %22) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i64) -> i32
  llvm.br ^next19
^next19:
  %25 = llvm.mlir.addressof @text393 : !llvm.ptr
  %26 = llvm.call @printf(%25) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  llvm.return
}

llvm.func @main() {
  llvm.call @before() : () -> ()
  llvm.call @after() : () -> ()
  llvm.return
}
