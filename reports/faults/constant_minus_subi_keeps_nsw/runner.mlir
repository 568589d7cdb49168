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
  %6 = llvm.freeze %2 : i8
  %7 = llvm.freeze %4 : i1
  %8 = arith.constant -128 : i8
  %9 = llvm.freeze %8 : i8
  %10 = llvm.freeze %4 : i1
  // arith.subi
  %11:1 = "arith.subi"(%3, %9) : (i8, i8) -> i8
  %12 = llvm.freeze %11#0 : i8
  %13 = arith.ori %5, %10 : i1
  %14 = arith.extsi %3 : i8 to i80
  %15 = arith.extsi %9 : i8 to i80
  %16 = arith.subi %14, %15 : i80
  %17 = arith.trunci %16 : i80 to i8
  %18 = arith.extsi %17 : i8 to i80
  %19 = arith.cmpi ne, %16, %18 : i80
  %20 = arith.ori %13, %19 : i1
  // arith.subi
  %21:1 = "arith.subi"(%6, %12) : (i8, i8) -> i8
  %22 = llvm.freeze %21#0 : i8
  %23 = arith.ori %7, %20 : i1
  %24 = arith.extsi %6 : i8 to i80
  %25 = arith.extsi %12 : i8 to i80
  %26 = arith.subi %24, %25 : i80
  %27 = arith.trunci %26 : i80 to i8
  %28 = arith.extsi %27 : i8 to i80
  %29 = arith.cmpi ne, %26, %28 : i80
  %30 = arith.ori %23, %29 : i1
  llvm.cond_br %30, ^poison31, ^defined31
^poison31:
  %32 = llvm.mlir.addressof @text56 : !llvm.ptr
  %33 = llvm.call @printf(%32) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  llvm.br ^next31
^defined31:
  %34 = arith.extsi %22 : i8 to i64
  %35 = llvm.mlir.addressof @text113 : !llvm.ptr
  %36 = llvm.call @printf(%35, %34) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i64) -> i32
  llvm.br ^next31
^next31:
  %37 = llvm.mlir.addressof @text169 : !llvm.ptr
  %38 = llvm.call @printf(%37) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  llvm.return
}

llvm.func @after() {
  %0 = llvm.mlir.addressof @text222 : !llvm.ptr
  %1 = llvm.call @printf(%0) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  %2 = arith.constant -1 : i8
  %3 = llvm.freeze %2 : i8
  %4 = arith.constant 0 : i1
  %5 = llvm.freeze %4 : i1
  %6 = arith.constant 127 : i8
  %7 = llvm.freeze %6 : i8
  %8 = llvm.freeze %4 : i1
  // arith.subi
  %9:1 = "arith.subi"(%7, %3) : (i8, i8) -> i8
  %10 = llvm.freeze %9#0 : i8
  %11 = arith.ori %5, %8 : i1
  %12 = arith.extsi %7 : i8 to i80
  %13 = arith.extsi %3 : i8 to i80
  %14 = arith.subi %12, %13 : i80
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
