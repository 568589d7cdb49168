// The ops that a hunt draws from, and how often. Private to hunt/.
#pragma once

#include "hunt/sketch.h"

typedef struct {
  const OpDef *def;
  unsigned weight;
  unsigned taken, refused, changed; // functions of this op alone, by what the tool did
} Word;

// Which ops may stand in for one, or feed it.
typedef enum {
  ANY_OP,
  SAME_DIALECT,
  SAME_KIND, // of the dialect, with the same syntax and flags: addi for subi, or one cast for another
} Likeness;

// Of Word: each op that computes and whose name `filter` finds, with equal weights. `filter` may be NULL.
GArray *vocabulary_new(Arena *arena, const Semantics *semantics, const GRegex *filter);
// Weighs the ops by their counts: none for one that the tool always refuses, and most for those that it changes.
void vocabulary_weigh(GArray *words, const Semantics *semantics);

// An op that is so like `model` and that can give `type`; one without an element allows any. NULL if there is none.
const OpDef *draw_op(const GArray *words, GRand *random, Likeness likeness, const OpDef *model, Scalar type);
