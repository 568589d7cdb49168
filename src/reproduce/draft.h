// A copy of one function that can be edited. Private to reproduce/.
#pragma once

#include "check/functions.h"

typedef struct {
  Module *module;
  const Function *function; // NULL if the text does not read, or has no function of that path
} Draft;

Draft draft_open(Arena *arena, const Semantics *semantics, const char *text, const char *path);
// Without the aliases that nothing mentions.
const char *draft_text(Arena *arena, Draft draft);

static inline Block *draft_entry(Draft draft) {
  return &draft.module->blocks.at[function_entry(draft.module, draft.function->op)];
}

// Of OpId: all the ops inside the function, each before those inside it.
GArray *draft_ops(Arena *arena, Draft draft);
// Of ValueId.
GArray *draft_arguments(Arena *arena, Draft draft);

// Whether it is a `func.func` of one block that returns. Only then may the two functions below be called.
bool draft_is_plain(Draft draft);
// Each of the values becomes an argument. An old argument that is left out must have no uses.
void draft_set_arguments(Draft draft, const GArray *values);
void draft_set_results(Draft draft, const ValueId *values, uint32_t count);

// Erases the op with all that is inside it. False, with nothing done, if it has uses or ends its block.
bool draft_erase(Draft draft, OpId id);
// Erases the ops without uses or effects. One that may have UB goes only `with_ub`.
void draft_sweep(Draft draft, bool with_ub);
