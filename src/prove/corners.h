// The values at which rewrites go wrong, the plainest first: 0, 1, -1, MIN, MAX, ..., then the rule's own literals.
#pragma once

#include "prove/strategy.h"

enum { MAX_CORNERS = 32 };

typedef struct {
  Bits values[MAX_CORNERS]; // all different
  unsigned count;
} Corners;

// One list for each input of the question.
const Corners *input_corners(Arena *arena, const Question *question, const Widths *widths);
