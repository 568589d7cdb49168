// Compares what ops refer to by name, and whole functions, across two modules. Private to check/.
#pragma once

#include "check/functions.h"

Symbols *symbols_new(Arena *arena, const Module *module);
// Notes an op that defines a symbol. It need not be a function.
void symbols_define(Symbols *symbols, const Function *definer);

enum { SIGNATURE_BREAK = '\f' };

// The op's signature, and a digest of the globals that it names and of those that they name in turn. Of a function
// only the header counts, since its body gets a verdict of its own. SIGNATURE_BREAK parts the two.
const char *twin_signature(Arena *arena, Symbols *symbols, const Op *op);

// Equal for two functions only if they are the same op for op, and so are the globals that they name. It covers all
// that a proof may read of a module. The caller frees it.
char *function_digest(const Function *function);
