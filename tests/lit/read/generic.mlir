// All of MLIR's generic syntax comes back as the same IR, locations too.
// RUN: %reread --mlir-print-debuginfo --mlir-print-local-scope < %s | sed -E 's/ loc\("(within|<stdin>)[^)]*\)//g' > %t
// RUN: %assay opt %s | %reread --mlir-print-debuginfo --mlir-print-local-scope \
// RUN:   | sed -E 's/ loc\("(within|<stdin>)[^)]*\)//g' | diff %t -
// A byte order mark and other line endings change nothing.
// RUN: %assay opt %s > %t.plain
// RUN: (printf '\xef\xbb\xbf'; sed 's/$/\r/' %s) | %assay opt - | diff %t.plain -
// RUN: tr '\n' '\r' < %s | %assay opt - | diff %t.plain -

#map = affine_map<(d0)[s0] -> (d0 + s0)>
#same = #map
#set = affine_set<(d0) : (d0 >= 0, d0 <= 9)>
!word = i32
!buffer = memref<?x!word, #same>
!function = (!word) -> !word
#early = loc("early.c":1:2)
"func.func"() <{sym_name = "a name", function_type = !function}> ({
^entry(%x: !word loc("argument.c":3:4)):
  %pair:2, %third = "d.three"(%x) <{set = #set}> {"odd key" = "}\"// not a comment", unit} : (i32) -> (i32, i32, !buffer) loc(#early)
  %a-b$c.d = "arith.addi"(%pair#0, %pair#1) <{overflowFlags = #arith.overflow<nsw>}> : (i32, i32) -> i32 loc(#late)
  %0 = "arith.cmpi"(%x, %x) {predicate = 2 : i64} : (i32, i32) -> i1 loc(fused<"why">["f.c":1:1, "name"])
  "d.branch"(%0)[^first, ^first] : (i1) -> () loc(callsite("inner" at "outer"))
^second:
  "func.return"(%later) : (i32) -> ()
^first:
  %later = "d.call"(%a-b$c.d) : !function
  "d.branch"()[^second] : () -> ()
}) : () -> () loc("function.c":5:6 to 7:8)
#late = loc("late.c":9:10)

// -----

module @outer attributes {d.a = [1, 2.5, "s", @outer::@inner, {k = i8}]} {
  "builtin.module"() <{sym_name = "inner"}> ({
    %a = "d.graph"(%b) : (i8) -> i8
    %b = "d.graph"(%a) <"any attribute"> : (i8) -> i8
    "d.regions"() ({}, {
    ^empty:
    }, {
    ^bb0(%x: tuple<i1, none>, %y: vector<[4]x2xbf16>):
      "d.use"(%a, %x, %y) : (i8, tuple<i1, none>, vector<[4]x2xbf16>) -> ()
    }) : () -> ()
  }) : () -> ()
}

// -----

%f = "d.attributes"() {
  array = array<i16: -1, 2>,
  bytes = dense<"0x0102"> : tensor<2xi8>,
  complex = dense<(1.0, 2.0)> : tensor<complex<f32>>,
  distinct = distinct[0]<42 : i32>,
  foreign = #d.attribute<[a -> b], "<">,
  nan = 0x7FC00000 : f32,
  resource = dense_resource<blob> : tensor<1xi32>,
  sparse = sparse<[[0]], [1.5e-3]> : tensor<2xf64>,
  strides = strided<[?, 1], offset: ?>
} : () -> ((!d.type<(i8) -> i8>, tensor<*xsi4>) -> f8E4M3FN)

{-#
  dialect_resources: { builtin: { blob: "0x0400000001000000" } }
#-}
