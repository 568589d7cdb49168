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
  %6 = llvm.freeze %2 : i8
  %7 = llvm.freeze %4 : i1
  // arith.subi
  %8:1 = "arith.subi"(%6, %3) : (i8, i8) -> i8
  %9 = llvm.freeze %8#0 : i8
  %10 = arith.ori %5, %7 : i1
  %11 = arith.cmpi ult, %6, %3 : i8
  %12 = arith.ori %10, %11 : i1
  %13 = arith.constant -1 : i8
  %14 = llvm.freeze %13 : i8
  %15 = llvm.freeze %4 : i1
  // arith.addi
  %16:1 = "arith.addi"(%9, %14) : (i8, i8) -> i8
  %17 = llvm.freeze %16#0 : i8
  %18 = arith.ori %12, %15 : i1
  %19 = arith.extui %9 : i8 to i80
  %20 = arith.extui %14 : i8 to i80
  %21 = arith.addi %19, %20 : i80
  %22 = arith.trunci %21 : i80 to i8
  %23 = arith.extui %22 : i8 to i80
  %24 = arith.cmpi ne, %21, %23 : i80
  %25 = arith.ori %18, %24 : i1
  llvm.cond_br %25, ^poison26, ^defined26
^poison26:
  %27 = llvm.mlir.addressof @text56 : !llvm.ptr
  %28 = llvm.call @printf(%27) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  llvm.br ^next26
^defined26:
  %29 = arith.extsi %17 : i8 to i64
  %30 = llvm.mlir.addressof @text113 : !llvm.ptr
  %31 = llvm.call @printf(%30, %29) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i64) -> i32
  llvm.br ^next26
^next26:
  %32 = llvm.mlir.addressof @text169 : !llvm.ptr
  %33 = llvm.call @printf(%32) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  llvm.return
}

llvm.func @after() {
  %0 = llvm.mlir.addressof @text222 : !llvm.ptr
  %1 = llvm.call @printf(%0) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  %2 = arith.constant 1 : i8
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
