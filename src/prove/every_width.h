// Proves a question for every width.
#pragma once

#include "prove/strategy.h"

// NEVER is a proof that the question fails at no width. FOUND is a counterexample at `*widths`.
Answer decide_every_width(Prover *prover, Widths *widths);
