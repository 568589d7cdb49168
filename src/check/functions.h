// Finds the functions of a file, and pairs each with its namesake in another.
#pragma once

#include "ir/structure.h"

typedef struct Symbols Symbols;

// Any op that defines a symbol and has a `function_type`: func.func, llvm.func, gpu.func and the like.
typedef struct {
  const Module *module;
  Symbols *symbols; // of its module
  OpId op;
  const char *name; // without `@`
  const char *path; // the names of the modules around it, and its own
} Function;

// One side is NULL for a function that only the other has.
typedef struct {
  const Function *before, *after;
} FunctionPair;

bool op_is_function(const Module *module, const Op *op);
// 0 for a declaration.
BlockId function_entry(const Module *module, OpId function);

// Appends the Functions of a chunk that have a body, in order.
void find_functions(Arena *arena, const Module *module, GPtrArray *functions);

// Appends a FunctionPair for each function of two lists of Modules. Chunks go together one by one if both lists have
// as many; one that is NULL on either side is passed over. Otherwise namesakes go together in their order.
void pair_functions(Arena *arena, const GPtrArray *before, const GPtrArray *after, GArray *pairs);
