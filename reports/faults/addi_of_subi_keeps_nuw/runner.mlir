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
  %6 = arith.constant 2 : i8
  %7 = llvm.freeze %6 : i8
  %8 = llvm.freeze %4 : i1
  // arith.subi
  %9:1 = "arith.subi"(%3, %7) : (i8, i8) -> i8
  %10 = llvm.freeze %9#0 : i8
  %11 = arith.ori %5, %8 : i1
  %12 = arith.cmpi ult, %3, %7 : i8
  %13 = arith.ori %11, %12 : i1
  %14 = arith.constant 1 : i8
  %15 = llvm.freeze %14 : i8
  %16 = llvm.freeze %4 : i1
  // arith.addi
  %17:1 = "arith.addi"(%10, %15) : (i8, i8) -> i8
  %18 = llvm.freeze %17#0 : i8
  %19 = arith.ori %13, %16 : i1
  %20 = arith.extui %10 : i8 to i80
  %21 = arith.extui %15 : i8 to i80
  %22 = arith.addi %20, %21 : i80
  %23 = arith.trunci %22 : i80 to i8
  %24 = arith.extui %23 : i8 to i80
  %25 = arith.cmpi ne, %22, %24 : i80
  %26 = arith.ori %19, %25 : i1
  llvm.cond_br %26, ^poison27, ^defined27
^poison27:
  %28 = llvm.mlir.addressof @text56 : !llvm.ptr
  %29 = llvm.call @printf(%28) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  llvm.br ^next27
^defined27:
  %30 = arith.extsi %18 : i8 to i64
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
  %2 = arith.constant -1 : i8
  %3 = llvm.freeze %2 : i8
  %4 = arith.constant 0 : i1
  %5 = llvm.freeze %4 : i1
  %6 = llvm.freeze %2 : i8
  %7 = llvm.freeze %4 : i1
  // arith.addi
  %8:1 = "arith.addi"(%3, %6) : (i8, i8) -> i8
  %9 = llvm.freeze %8#0 : i8
  %10 = arith.ori %5, %7 : i1
  %11 = arith.extui %3 : i8 to i80
  %12 = arith.extui %6 : i8 to i80
  %13 = arith.addi %11, %12 : i80
  %14 = arith.trunci %13 : i80 to i8
  %15 = arith.extui %14 : i8 to i80
  %16 = arith.cmpi ne, %13, %15 : i80
  %17 = arith.ori %10, %16 : i1
  llvm.cond_br %17, ^poison18, ^defined18
^poison18:
  %19 = llvm.mlir.addressof @text279 : !llvm.ptr
  %20 = llvm.call @printf(%19) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  llvm.br ^next18
^defined18:
  %21 = arith.extsi %9 : i8 to i64
  %22 = llvm.mlir.addressof @text337 : !llvm.ptr
  %23 = llvm.call @printf(%22, %21) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i64) -> i32
  llvm.br ^next18
^next18:
  %24 = llvm.mlir.addressof @text393 : !llvm.ptr
  %25 = llvm.call @printf(%24) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  llvm.return
}

llvm.func @main() {
  llvm.call @before() : () -> ()
  llvm.call @after() : () -> ()
  llvm.return
}
