// What the header of a function says, beside its body. Private to check/.
#pragma once

#include "check/functions.h"

// Whether the target's attributes, and those of its arguments and results, ask for no more than the source's.
bool function_attributes_agree(Arena *arena, const FunctionPair *pair);

// What a pass may take for granted, and a counterexample must therefore respect. No proof uses it.
typedef struct {
  bool has_no_poison;  // among its arguments
  bool narrows_values; // by a range, or as a private function whose callers pass only some values
} Promises;

Promises function_promises(Arena *arena, const Function *function);
