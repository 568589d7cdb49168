// The evaluator's float terms, and its stand-in for uninterpreted functions. Private to term/.
#pragma once

#include "term/bits.h"
#include "term/term.h"

// `from` is the sort of the first operand and `to` that of the term, neither a variable. The result may point to `out`.
Bits evaluate_float(mpz_ptr out, const Term *term, const Bits *operands, Sort from, Sort to);

// An arbitrary word that depends on the function and its operands alone. It says nothing of the real function.
uint64_t evaluate_unknown(const Term *term, const Bits *operands);
