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
  %2 = arith.constant -1 : i64
  %3 = llvm.freeze %2 : i64
  %4 = arith.constant 0 : i1
  %5 = llvm.freeze %4 : i1
  // arith.index_castui
  %6:1 = "arith.index_castui"(%3) : (i64) -> index
  %7 = builtin.unrealized_conversion_cast %6#0 : index to i32
  %8 = llvm.freeze %7 : i32
  // arith.index_castui
  %9 = builtin.unrealized_conversion_cast %8 : i32 to index
  %10:1 = "arith.index_castui"(%9) : (index) -> i64
  %11 = llvm.freeze %10#0 : i64
  llvm.cond_br %5, ^poison12, ^defined12
^poison12:
  %13 = llvm.mlir.addressof @text56 : !llvm.ptr
  %14 = llvm.call @printf(%13) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  llvm.br ^next12
^defined12:
  %15 = llvm.mlir.addressof @text113 : !llvm.ptr
  %16 = llvm.call @printf(%15, %11) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i64) -> i32
  llvm.br ^next12
^next12:
  %17 = llvm.mlir.addressof @text169 : !llvm.ptr
  %18 = llvm.call @printf(%17) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  llvm.return
}

llvm.func @after() {
  %0 = llvm.mlir.addressof @text222 : !llvm.ptr
  %1 = llvm.call @printf(%0) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  %2 = arith.constant -1 : i64
  %3 = llvm.freeze %2 : i64
  %4 = arith.constant 0 : i1
  %5 = llvm.freeze %4 : i1
  llvm.cond_br %5, ^poison6, ^defined6
^poison6:
  %7 = llvm.mlir.addressof @text279 : !llvm.ptr
  %8 = llvm.call @printf(%7) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  llvm.br ^next6
^defined6:
  %9 = llvm.mlir.addressof @text337 : !llvm.ptr
  %10 = llvm.call @printf(%9, %3) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i64) -> i32
  llvm.br ^next6
^next6:
  %11 = llvm.mlir.addressof @text393 : !llvm.ptr
  %12 = llvm.call @printf(%11) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  llvm.return
}

llvm.func @main() {
  llvm.call @before() : () -> ()
  llvm.call @after() : () -> ()
  llvm.return
}
