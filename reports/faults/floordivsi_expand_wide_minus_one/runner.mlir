// Runs the real ops of both sides. Poison is an i1 beside each value.
llvm.func @printf(!llvm.ptr, ...) -> i32
llvm.mlir.global internal constant @text0("before:\00")
llvm.mlir.global internal constant @text56(" poison\00")
llvm.mlir.global internal constant @text113(" 0x\00")
llvm.mlir.global internal constant @text167("%016llX\00")
llvm.mlir.global internal constant @text225("%016llX\00")
llvm.mlir.global internal constant @text283(" ub\00")
llvm.mlir.global internal constant @text337("\n\00")
llvm.mlir.global internal constant @text390("after:\00")
llvm.mlir.global internal constant @text447(" poison\00")
llvm.mlir.global internal constant @text505(" 0x\00")
llvm.mlir.global internal constant @text559("%016llX\00")
llvm.mlir.global internal constant @text617("%016llX\00")
llvm.mlir.global internal constant @text675(" ub\00")
llvm.mlir.global internal constant @text729("\n\00")

llvm.func @before() {
  %0 = llvm.mlir.addressof @text0 : !llvm.ptr
  %1 = llvm.call @printf(%0) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  %2 = arith.constant -1 : i128
  %3 = llvm.freeze %2 : i128
  %4 = arith.constant 0 : i1
  %5 = llvm.freeze %4 : i1
  %6 = arith.constant 2 : i128
  %7 = llvm.freeze %6 : i128
  %8 = llvm.freeze %4 : i1
  // arith.floordivsi
  %9 = arith.constant 0 : i128
  %10 = arith.cmpi eq, %7, %9 : i128
  %11 = arith.ori %8, %10 : i1
  %12 = arith.cmpi eq, %2, %7 : i128
  %13 = arith.andi %5, %12 : i1
  %14 = arith.ori %11, %13 : i1
  %15 = arith.constant -170141183460469231731687303715884105728 : i128
  %16 = arith.cmpi eq, %3, %15 : i128
  %17 = arith.andi %12, %16 : i1
  %18 = arith.ori %14, %17 : i1
  llvm.cond_br %18, ^ub, ^next19
^next19:
  %20:1 = "arith.floordivsi"(%3, %7) : (i128, i128) -> i128
  %21 = llvm.freeze %20#0 : i128
  %22 = arith.ori %5, %8 : i1
  llvm.cond_br %22, ^poison23, ^defined23
^poison23:
  %24 = llvm.mlir.addressof @text56 : !llvm.ptr
  %25 = llvm.call @printf(%24) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  llvm.br ^next23
^defined23:
  %26 = llvm.mlir.addressof @text113 : !llvm.ptr
  %27 = llvm.call @printf(%26) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  %28 = arith.constant 64 : i128
  %29 = arith.constant 128 : i128
  %30 = arith.cmpi ult, %28, %29 : i128
  %31 = arith.shrui %21, %28 : i128
  %32 = arith.constant 0 : i128
  %33 = arith.select %30, %31, %32 : i128
  %34 = arith.trunci %33 : i128 to i64
  %35 = llvm.mlir.addressof @text167 : !llvm.ptr
  %36 = llvm.call @printf(%35, %34) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i64) -> i32
  %37 = arith.constant 0 : i128
  %38 = arith.constant 128 : i128
  %39 = arith.cmpi ult, %37, %38 : i128
  %40 = arith.shrui %21, %37 : i128
  %41 = arith.constant 0 : i128
  %42 = arith.select %39, %40, %41 : i128
  %43 = arith.trunci %42 : i128 to i64
  %44 = llvm.mlir.addressof @text225 : !llvm.ptr
  %45 = llvm.call @printf(%44, %43) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i64) -> i32
  llvm.br ^next23
^next23:
  llvm.br ^end
^ub:
  %46 = llvm.mlir.addressof @text283 : !llvm.ptr
  %47 = llvm.call @printf(%46) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  llvm.br ^end
^end:
  %48 = llvm.mlir.addressof @text337 : !llvm.ptr
  %49 = llvm.call @printf(%48) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  llvm.return
}

llvm.func @after() {
  %0 = llvm.mlir.addressof @text390 : !llvm.ptr
  %1 = llvm.call @printf(%0) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  %2 = arith.constant -1 : i128
  %3 = llvm.freeze %2 : i128
  %4 = arith.constant 0 : i1
  %5 = llvm.freeze %4 : i1
  %6 = arith.constant 2 : i128
  %7 = llvm.freeze %6 : i128
  %8 = llvm.freeze %4 : i1
  // arith.divsi
  %9 = arith.constant 0 : i128
  %10 = arith.cmpi eq, %7, %9 : i128
  %11 = arith.ori %8, %10 : i1
  %12 = arith.cmpi eq, %2, %7 : i128
  %13 = arith.andi %5, %12 : i1
  %14 = arith.ori %11, %13 : i1
  %15 = arith.constant -170141183460469231731687303715884105728 : i128
  %16 = arith.cmpi eq, %3, %15 : i128
  %17 = arith.andi %12, %16 : i1
  %18 = arith.ori %14, %17 : i1
  llvm.cond_br %18, ^ub, ^next19
^next19:
  %20:1 = "arith.divsi"(%3, %7) : (i128, i128) -> i128
  %21 = llvm.freeze %20#0 : i128
  %22 = arith.ori %5, %8 : i1
  // arith.muli
  %23:1 = "arith.muli"(%21, %7) : (i128, i128) -> i128
  %24 = llvm.freeze %23#0 : i128
  %25 = arith.ori %8, %22 : i1
  // arith.cmpi
  %26:1 = "arith.cmpi"(%3, %24) <{predicate = 1 : i64}> : (i128, i128) -> i1
  %27 = llvm.freeze %26#0 : i1
  %28 = arith.ori %5, %25 : i1
  %29 = llvm.freeze %9 : i128
  %30 = llvm.freeze %4 : i1
  // arith.cmpi
  %31:1 = "arith.cmpi"(%3, %29) <{predicate = 2 : i64}> : (i128, i128) -> i1
  %32 = llvm.freeze %31#0 : i1
  %33 = arith.ori %5, %30 : i1
  // arith.cmpi
  %34:1 = "arith.cmpi"(%7, %29) <{predicate = 2 : i64}> : (i128, i128) -> i1
  %35 = llvm.freeze %34#0 : i1
  %36 = arith.ori %8, %30 : i1
  // arith.cmpi
  %37:1 = "arith.cmpi"(%32, %35) <{predicate = 1 : i64}> : (i1, i1) -> i1
  %38 = llvm.freeze %37#0 : i1
  %39 = arith.ori %33, %36 : i1
  // arith.andi
  %40:1 = "arith.andi"(%27, %38) : (i1, i1) -> i1
  %41 = llvm.freeze %40#0 : i1
  %42 = arith.ori %28, %39 : i1
  %43 = arith.constant 18446744073709551615 : i128
  %44 = llvm.freeze %43 : i128
  %45 = llvm.freeze %4 : i1
  // arith.addi
  %46:1 = "arith.addi"(%21, %44) : (i128, i128) -> i128
  %47 = llvm.freeze %46#0 : i128
  %48 = arith.ori %22, %45 : i1
  // arith.select
  %49:1 = "arith.select"(%41, %47, %21) : (i1, i128, i128) -> i128
  %50 = llvm.freeze %49#0 : i128
  %51 = arith.constant -1 : i1
  %52 = arith.cmpi eq, %51, %41 : i1
  %53 = arith.select %52, %48, %22 : i1
  %54 = arith.ori %42, %53 : i1
  llvm.cond_br %54, ^poison55, ^defined55
^poison55:
  %56 = llvm.mlir.addressof @text447 : !llvm.ptr
  %57 = llvm.call @printf(%56) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  llvm.br ^next55
^defined55:
  %58 = llvm.mlir.addressof @text505 : !llvm.ptr
  %59 = llvm.call @printf(%58) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  %60 = arith.constant 64 : i128
  %61 = arith.constant 128 : i128
  %62 = arith.cmpi ult, %60, %61 : i128
  %63 = arith.shrui %50, %60 : i128
  %64 = arith.constant 0 : i128
  %65 = arith.select %62, %63, %64 : i128
  %66 = arith.trunci %65 : i128 to i64
  %67 = llvm.mlir.addressof @text559 : !llvm.ptr
  %68 = llvm.call @printf(%67, %66) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i64) -> i32
  %69 = arith.constant 0 : i128
  %70 = arith.constant 128 : i128
  %71 = arith.cmpi ult, %69, %70 : i128
  %72 = arith.shrui %50, %69 : i128
  %73 = arith.constant 0 : i128
  %74 = arith.select %71, %72, %73 : i128
  %75 = arith.trunci %74 : i128 to i64
  %76 = llvm.mlir.addressof @text617 : !llvm.ptr
  %77 = llvm.call @printf(%76, %75) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i64) -> i32
  llvm.br ^next55
^next55:
  llvm.br ^end
^ub:
  %78 = llvm.mlir.addressof @text675 : !llvm.ptr
  %79 = llvm.call @printf(%78) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  llvm.br ^end
^end:
  %80 = llvm.mlir.addressof @text729 : !llvm.ptr
  %81 = llvm.call @printf(%80) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  llvm.return
}

llvm.func @main() {
  llvm.call @before() : () -> ()
  llvm.call @after() : () -> ()
  llvm.return
}
