// What an op's meaning leaves open: its choices, and the functions that it does not interpret.
#pragma once

#include "semantics/semantics.h"

// One bit for each choice that can matter where the op has exactly these flags.
unsigned op_live_choices(const OpDef *op, unsigned predicate, unsigned flags);

// Those of the live choices that can do more than put one NaN in the place of another.
unsigned op_choices_beyond_nan(const OpDef *op, unsigned predicate, unsigned flags);

// Whether the evaluator gives a result that the op may really have. It does not for math.exp, say.
bool op_is_computable(const OpDef *op, unsigned predicate);

// The choice that is to the other of the first two operands what `choice` is to its own; itself if there is none.
unsigned mirrored_choice(const Meaning *meaning, unsigned choice);
