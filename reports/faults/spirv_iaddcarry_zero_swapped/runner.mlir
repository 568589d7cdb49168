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
  %2 = arith.constant 1 : i32
  %3 = llvm.freeze %2 : i32
  %4 = arith.constant 0 : i1
  %5 = llvm.freeze %4 : i1
  %6 = arith.constant 0 : i32
  %7 = llvm.freeze %6 : i32
  %8 = llvm.freeze %4 : i1
  // spirv.IAddCarry
  %9:1 = "spirv.IAddCarry"(%3, %7) : (i32, i32) -> !spirv.struct<(i32, i32)>
  %10 = builtin.unrealized_conversion_cast %9 : !spirv.struct<(i32, i32)> to !llvm.struct<(i32, i32)>
  %11 = llvm.extractvalue %10[0] : !llvm.struct<(i32, i32)>
  %12 = llvm.freeze %11 : i32
  %13 = builtin.unrealized_conversion_cast %9 : !spirv.struct<(i32, i32)> to !llvm.struct<(i32, i32)>
  %14 = llvm.extractvalue %13[1] : !llvm.struct<(i32, i32)>
  %15 = llvm.freeze %14 : i32
  %16 = arith.ori %5, %8 : i1
  llvm.cond_br %16, ^poison17, ^defined17
^poison17:
  %18 = llvm.mlir.addressof @text56 : !llvm.ptr
  %19 = llvm.call @printf(%18) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  llvm.br ^next17
^defined17:
  %20 = arith.extsi %12 : i32 to i64
  %21 = llvm.mlir.addressof @text113 : !llvm.ptr
  %22 = llvm.call @printf(%21, %20) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i64) -> i32
  llvm.br ^next17
^next17:
  %23 = llvm.mlir.addressof @text169 : !llvm.ptr
  %24 = llvm.call @printf(%23) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  llvm.return
}

llvm.func @after() {
  %0 = llvm.mlir.addressof @text222 : !llvm.ptr
  %1 = llvm.call @printf(%0) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  %2 = arith.constant 1 : i32
  %3 = llvm.freeze %2 : i32
  %4 = arith.constant 0 : i1
  %5 = llvm.freeze %4 : i1
  %6 = arith.constant 0 : i32
  %7 = llvm.freeze %6 : i32
  %8 = llvm.freeze %4 : i1
  llvm.cond_br %8, ^poison9, ^defined9
^poison9:
  %10 = llvm.mlir.addressof @text279 : !llvm.ptr
  %11 = llvm.call @printf(%10) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  llvm.br ^next9
^defined9:
  %12 = arith.extsi %7 : i32 to i64
  %13 = llvm.mlir.addressof @text337 : !llvm.ptr
  %14 = llvm.call @printf(%13, %12) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i64) -> i32
  llvm.br ^next9
^next9:
  %15 = llvm.mlir.addressof @text393 : !llvm.ptr
  %16 = llvm.call @printf(%15) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  llvm.return
}

llvm.func @main() {
  llvm.call @before() : () -> ()
  llvm.call @after() : () -> ()
  llvm.return
}
