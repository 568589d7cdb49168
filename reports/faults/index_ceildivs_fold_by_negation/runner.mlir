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
  %2 = arith.constant -9223372036854775808 : i64
  %3 = llvm.freeze %2 : i64
  %4 = arith.constant 0 : i1
  %5 = llvm.freeze %4 : i1
  %6 = arith.constant 8 : i64
  %7 = llvm.freeze %6 : i64
  %8 = llvm.freeze %4 : i1
  // index.ceildivs
  %9 = arith.constant 0 : i64
  %10 = arith.cmpi eq, %7, %9 : i64
  %11 = arith.ori %8, %10 : i1
  %12 = arith.constant -1 : i64
  %13 = arith.cmpi eq, %7, %12 : i64
  %14 = arith.andi %5, %13 : i1
  %15 = arith.ori %11, %14 : i1
  %16 = arith.cmpi eq, %2, %3 : i64
  %17 = arith.andi %13, %16 : i1
  %18 = arith.ori %15, %17 : i1
  llvm.cond_br %18, ^ub, ^next19
^next19:
  %20 = builtin.unrealized_conversion_cast %3 : i64 to index
  %21 = builtin.unrealized_conversion_cast %7 : i64 to index
  %22:1 = "index.ceildivs"(%20, %21) : (index, index) -> index
  %23 = builtin.unrealized_conversion_cast %22#0 : index to i64
  %24 = llvm.freeze %23 : i64
  %25 = arith.ori %5, %8 : i1
  llvm.cond_br %25, ^poison26, ^defined26
^poison26:
  %27 = llvm.mlir.addressof @text56 : !llvm.ptr
  %28 = llvm.call @printf(%27) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  llvm.br ^next26
^defined26:
  %29 = llvm.mlir.addressof @text113 : !llvm.ptr
  %30 = llvm.call @printf(%29, %24) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i64) -> i32
  llvm.br ^next26
^next26:
  llvm.br ^end
^ub:
  %31 = llvm.mlir.addressof @text169 : !llvm.ptr
  %32 = llvm.call @printf(%31) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  llvm.br ^end
^end:
  %33 = llvm.mlir.addressof @text223 : !llvm.ptr
  %34 = llvm.call @printf(%33) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  llvm.return
}

llvm.func @after() {
  %0 = llvm.mlir.addressof @text276 : !llvm.ptr
  %1 = llvm.call @printf(%0) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  %2 = arith.constant 1152921504606846976 : i64
  %3 = llvm.freeze %2 : i64
  %4 = arith.constant 0 : i1
  %5 = llvm.freeze %4 : i1
  llvm.cond_br %5, ^poison6, ^defined6
^poison6:
  %7 = llvm.mlir.addressof @text333 : !llvm.ptr
  %8 = llvm.call @printf(%7) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  llvm.br ^next6
^defined6:
  %9 = llvm.mlir.addressof @text391 : !llvm.ptr
  %10 = llvm.call @printf(%9, %3) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i64) -> i32
  llvm.br ^next6
^next6:
  %11 = llvm.mlir.addressof @text447 : !llvm.ptr
  %12 = llvm.call @printf(%11) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  llvm.return
}

llvm.func @main() {
  llvm.call @before() : () -> ()
  llvm.call @after() : () -> ()
  llvm.return
}
