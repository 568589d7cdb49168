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
  %2 = arith.constant 0 : i64
  %3 = llvm.freeze %2 : i64
  %4 = arith.constant 0 : i1
  %5 = llvm.freeze %4 : i1
  %6 = arith.constant -9223372036854775808 : i64
  %7 = llvm.freeze %6 : i64
  %8 = llvm.freeze %4 : i1
  // index.sub
  %9 = builtin.unrealized_conversion_cast %3 : i64 to index
  %10 = builtin.unrealized_conversion_cast %7 : i64 to index
  %11:1 = "index.sub"(%9, %10) : (index, index) -> index
  %12 = builtin.unrealized_conversion_cast %11#0 : index to i64
  %13 = llvm.freeze %12 : i64
  %14 = arith.ori %5, %8 : i1
  %15 = llvm.freeze %2 : i64
  %16 = llvm.freeze %4 : i1
  // index.cmp
  %17 = builtin.unrealized_conversion_cast %13 : i64 to index
  %18 = builtin.unrealized_conversion_cast %15 : i64 to index
  %19:1 = "index.cmp"(%17, %18) <{pred = #index<cmp_predicate slt>}> : (index, index) -> i1
  %20 = llvm.freeze %19#0 : i1
  %21 = arith.ori %14, %16 : i1
  llvm.cond_br %21, ^poison22, ^defined22
^poison22:
  %23 = llvm.mlir.addressof @text56 : !llvm.ptr
  %24 = llvm.call @printf(%23) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  llvm.br ^next22
^defined22:
  %25 = arith.extui %20 : i1 to i64
  %26 = llvm.mlir.addressof @text113 : !llvm.ptr
  %27 = llvm.call @printf(%26, %25) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i64) -> i32
  llvm.br ^next22
^next22:
  %28 = llvm.mlir.addressof @text169 : !llvm.ptr
  %29 = llvm.call @printf(%28) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  llvm.return
}

llvm.func @after() {
  %0 = llvm.mlir.addressof @text222 : !llvm.ptr
  %1 = llvm.call @printf(%0) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  %2 = arith.constant 0 : i64
  %3 = llvm.freeze %2 : i64
  %4 = arith.constant 0 : i1
  %5 = llvm.freeze %4 : i1
  %6 = arith.constant -9223372036854775808 : i64
  %7 = llvm.freeze %6 : i64
  %8 = llvm.freeze %4 : i1
  // index.cmp
  %9 = builtin.unrealized_conversion_cast %3 : i64 to index
  %10 = builtin.unrealized_conversion_cast %7 : i64 to index
  %11:1 = "index.cmp"(%9, %10) <{pred = #index<cmp_predicate slt>}> : (index, index) -> i1
  %12 = llvm.freeze %11#0 : i1
  %13 = arith.ori %5, %8 : i1
  llvm.cond_br %13, ^poison14, ^defined14
^poison14:
  %15 = llvm.mlir.addressof @text279 : !llvm.ptr
  %16 = llvm.call @printf(%15) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  llvm.br ^next14
^defined14:
  %17 = arith.extui %12 : i1 to i64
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
