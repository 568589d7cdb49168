// Runs the real ops of both sides. Poison is an i1 beside each value.
llvm.func @printf(!llvm.ptr, ...) -> i32
llvm.mlir.global internal constant @text0("before:\00")
llvm.mlir.global internal constant @text56(" poison\00")
llvm.mlir.global internal constant @text113(" %lld\00")
llvm.mlir.global internal constant @text169(" ub\00")
llvm.mlir.global internal constant @text223("\n\00")
llvm.mlir.global internal constant @text276("after:\00")
llvm.mlir.global internal constant @text333(" poison\00")
llvm.mlir.global internal constant @text391(" %lld\00")
llvm.mlir.global internal constant @text447("\n\00")

llvm.func @before() {
  %0 = llvm.mlir.addressof @text0 : !llvm.ptr
  %1 = llvm.call @printf(%0) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  %2 = arith.constant -128 : i8
  %3 = llvm.freeze %2 : i8
  %4 = arith.constant 0 : i1
  %5 = llvm.freeze %4 : i1
  %6 = arith.constant 4 : i8
  %7 = llvm.freeze %6 : i8
  %8 = llvm.freeze %4 : i1
  %9 = arith.constant -32 : i8
  %10 = llvm.freeze %9 : i8
  %11 = llvm.freeze %4 : i1
  // arith.ceildivsi
  %12 = arith.constant 0 : i8
  %13 = arith.cmpi eq, %7, %12 : i8
  %14 = arith.ori %8, %13 : i1
  %15 = arith.constant -1 : i8
  %16 = arith.cmpi eq, %7, %15 : i8
  %17 = arith.andi %5, %16 : i1
  %18 = arith.ori %14, %17 : i1
  %19 = arith.cmpi eq, %2, %3 : i8
  %20 = arith.andi %16, %19 : i1
  %21 = arith.ori %18, %20 : i1
  llvm.cond_br %21, ^ub, ^next22
^next22:
  %23:1 = "arith.ceildivsi"(%3, %7) : (i8, i8) -> i8
  %24 = llvm.freeze %23#0 : i8
  %25 = arith.ori %5, %8 : i1
  // arith.cmpi
  %26:1 = "arith.cmpi"(%24, %10) <{predicate = 3 : i64}> : (i8, i8) -> i1
  %27 = llvm.freeze %26#0 : i1
  %28 = arith.ori %11, %25 : i1
  llvm.cond_br %28, ^poison29, ^defined29
^poison29:
  %30 = llvm.mlir.addressof @text56 : !llvm.ptr
  %31 = llvm.call @printf(%30) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  llvm.br ^next29
^defined29:
  %32 = arith.extui %27 : i1 to i64
  %33 = llvm.mlir.addressof @text113 : !llvm.ptr
  %34 = llvm.call @printf(%33, %32) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i64) -> i32
  llvm.br ^next29
^next29:
  llvm.br ^end
^ub:
  %35 = llvm.mlir.addressof @text169 : !llvm.ptr
  %36 = llvm.call @printf(%35) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  llvm.br ^end
^end:
  %37 = llvm.mlir.addressof @text223 : !llvm.ptr
  %38 = llvm.call @printf(%37) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  llvm.return
}

llvm.func @after() {
  %0 = llvm.mlir.addressof @text276 : !llvm.ptr
  %1 = llvm.call @printf(%0) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  %2 = arith.constant -128 : i8
  %3 = llvm.freeze %2 : i8
  %4 = arith.constant 0 : i1
  %5 = llvm.freeze %4 : i1
  %6 = arith.constant 0 : i1
  %7 = llvm.freeze %6 : i1
  %8 = llvm.freeze %4 : i1
  llvm.cond_br %8, ^poison9, ^defined9
^poison9:
  %10 = llvm.mlir.addressof @text333 : !llvm.ptr
  %11 = llvm.call @printf(%10) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  llvm.br ^next9
^defined9:
  %12 = arith.extui %7 : i1 to i64
  %13 = llvm.mlir.addressof @text391 : !llvm.ptr
  %14 = llvm.call @printf(%13, %12) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i64) -> i32
  llvm.br ^next9
^next9:
  %15 = llvm.mlir.addressof @text447 : !llvm.ptr
  %16 = llvm.call @printf(%15) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  llvm.return
}

llvm.func @main() {
  llvm.call @before() : () -> ()
  llvm.call @after() : () -> ()
  llvm.return
}
