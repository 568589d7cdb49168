// The concrete evaluator: runs a program of terms at given widths and inputs.
// It replays every counterexample, folds constants, and tests a rule's condition when the rule fires.
#pragma once

#include "term/bits.h"
#include "term/term.h"

// Scratch space, reusable for any number of programs.
typedef struct Evaluator Evaluator;

Evaluator *evaluator_new(Arena *arena);

// Returns the value of each term; they last until this evaluator is next used. A Boolean is 0 or 1, and an
// integer is a signed word. Inputs must already fit their widths.
const Bits *evaluate(Evaluator *evaluator, const Term *terms, size_t count, const uint32_t *widths, const Bits *inputs);
