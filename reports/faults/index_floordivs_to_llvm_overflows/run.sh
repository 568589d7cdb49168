#!/bin/sh
# A counterexample to f.
# after.mlir comes from: mlir-opt-22 --convert-index-to-llvm before.mlir
cd -- "$(dirname -- "$0")" || exit
assay run before.mlir --function=f --index-width 64 -- -9223372036854775807  # 9223372036854775807
assay run after.mlir --function=f --index-width 64 -- -9223372036854775807  # ub
# There is no program for mlir-runner: it takes only straight-line code on scalars, and cannot follow this builtin.unrealized_conversion_cast.
