// MLIR text to modules and back. docs/rewriter.md says which syntax is read.
#pragma once

#include "ir/ir.h"

// One Module for each chunk of the file, in `arena`. NULL after an error.
GPtrArray *parse_mlir(Arena *arena, const Source *source, const Semantics *semantics, Diagnostics *diagnostics);

// Values and blocks are renumbered; comments are not kept.
void print_mlir(const GPtrArray *modules, GString *out);
