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
  %6 = arith.constant 255 : i32
  %7 = llvm.freeze %6 : i32
  %8 = llvm.freeze %4 : i1
  %9 = arith.constant 20 : i32
  %10 = llvm.freeze %9 : i32
  %11 = llvm.freeze %4 : i1
  // arith.andi
  %12:1 = "arith.andi"(%3, %7) : (i32, i32) -> i32
  %13 = llvm.freeze %12#0 : i32
  %14 = arith.ori %5, %8 : i1
  // arith.cmpi
  %15:1 = "arith.cmpi"(%13, %10) <{predicate = 2 : i64}> : (i32, i32) -> i1
  %16 = llvm.freeze %15#0 : i1
  %17 = arith.ori %11, %14 : i1
  llvm.cond_br %17, ^poison18, ^defined18
^poison18:
  %19 = llvm.mlir.addressof @text56 : !llvm.ptr
  %20 = llvm.call @printf(%19) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  llvm.br ^next18
^defined18:
  %21 = arith.extui %16 : i1 to i64
  %22 = llvm.mlir.addressof @text113 : !llvm.ptr
  %23 = llvm.call @printf(%22, %21) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i64) -> i32
  llvm.br ^next18
^next18:
  %24 = llvm.mlir.addressof @text169 : !llvm.ptr
  %25 = llvm.call @printf(%24) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  llvm.return
}

llvm.func @after() {
  %0 = llvm.mlir.addressof @text222 : !llvm.ptr
  %1 = llvm.call @printf(%0) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  %2 = arith.constant -1 : i32
  %3 = llvm.freeze %2 : i32
  %4 = arith.constant 0 : i1
  %5 = llvm.freeze %4 : i1
  %6 = arith.constant 20 : i8
  %7 = llvm.freeze %6 : i8
  %8 = llvm.freeze %4 : i1
  %9 = arith.constant 255 : i32
  %10 = llvm.freeze %9 : i32
  %11 = llvm.freeze %4 : i1
  // arith.andi
  %12:1 = "arith.andi"(%3, %10) : (i32, i32) -> i32
  %13 = llvm.freeze %12#0 : i32
  %14 = arith.ori %5, %11 : i1
  // arith.trunci
  %15:1 = "arith.trunci"(%13) : (i32) -> i8
  %16 = llvm.freeze %15#0 : i8
  // arith.cmpi
  %17:1 = "arith.cmpi"(%16, %7) <{predicate = 2 : i64}> : (i8, i8) -> i1
  %18 = llvm.freeze %17#0 : i1
  %19 = arith.ori %8, %14 : i1
  llvm.cond_br %19, ^poison20, ^defined20
^poison20:
  %21 = llvm.mlir.addressof @text279 : !llvm.ptr
  %22 = llvm.call @printf(%21) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  llvm.br ^next20
^defined20:
  %23 = arith.extui %18 : i1 to i64
  %24 = llvm.mlir.addressof @text337 : !llvm.ptr
  %25 = llvm.call @printf(%24, %23) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i64) -> i32
  llvm.br ^next20
^next20:
  %26 = llvm.mlir.addressof @text393 : !llvm.ptr
  %27 = llvm.call @printf(%26) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  llvm.return
}

llvm.func @main() {
  llvm.call @before() : () -> ()
  llvm.call @after() : () -> ()
  llvm.return
}
