// Turns the first counterexample that was found into ones that teach.
#pragma once

#include "prove/outcome.h"

// A witness of `question->fails`, with its kind worked out.
Witness as_witness(Prover *prover, unsigned case_index, const Widths *widths, Bits *inputs);
// The same, with its inputs made as plain as they can be.
Witness plain_witness(Prover *prover, unsigned case_index, const Widths *widths, Bits *inputs);

// Replaces the outcome's one witness with the best of each kind: at i8 if it can be, and with defined inputs.
void find_better_witnesses(Prover *prover, Outcome *outcome);

// Fills in `fails_at` and `holds_at`.
void survey_widths(Prover *prover, Outcome *outcome);
