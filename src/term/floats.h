// Concrete floats. Each is the bit pattern of a float sort, in a machine word.
#pragma once

#include "term/bits.h"
#include "term/term.h"

// "f32", "f8E8M0FNU", ...
const char *float_name(Sort sort);
// The bits of the exponent, and those of the significand with its hidden one.
unsigned float_exponent_bits(Sort sort);
unsigned float_precision(Sort sort);

bool float_is_nan(Sort sort, uint64_t bits);
// The NaN that arithmetic makes.
uint64_t float_nan(Sort sort);

// Reads a decimal, "inf", "-inf" or "nan", and rounds it once, to the nearest. False if `text` is none of these, or if
// it is meant for the scale format, which does not round, and is not one of its values.
bool float_from_text(Sort sort, const char *text, uint64_t *bits);
// The same for a double. MLIR reads each decimal as one first, so it rounds twice.
bool float_from_double(Sort sort, double number, uint64_t *bits);
// Exact, except that a NaN loses its payload.
double float_to_double(Sort sort, uint64_t bits);

// Appends "nan", "inf", "-inf", or the shortest decimal that reads back to the same bits, always with a point: "-0.0",
// "2.5", "1.0e+30".
void float_append(GString *out, Sort sort, uint64_t bits);
