// The evaluator's slow path, for terms that read or make more than 64 bits. Private to term/.
#pragma once

#include "term/bits.h"
#include "term/term.h"

// `width` is that of the first operand, or the term's own if it has none. The result may point to `out`.
Bits evaluate_wide(mpz_ptr out, const Term *term, Bits first, Bits second, uint32_t width, uint32_t result_width);
