// Finds the functions of a file, and pairs each with its namesake in another.
#pragma once

#include "ir/ir.h"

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

// Whether the op has a property or an attribute whose name is none of `names`, and that `other` has not got with the
// same value. `other` is an op of `other_module`, and may be NULL.
bool op_has_other_attribute(const Module *module, const Op *op, const char *const *names, size_t count,
                            const Module *other_module, const Op *other);

// Calls `visit` on each op in the regions of `outer`, before the ops inside that op.
void visit_nested_ops(const Module *module, OpId outer, void (*visit)(const Module *, OpId, void *), void *context);
