// Evaluates the witness against a rule, and puts it into words.
#pragma once

#include "prove/explanation.h"
#include "prove/outcome.h"

Explanation explain_witness(Arena *arena, const Rule *rule, const Witness *witness);

// Of NamedWidth.
GArray *name_widths(Arena *arena, const Question *question, const Widths *widths);
