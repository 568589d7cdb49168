// Values as reports show them, and as `assay run` reads them.
#pragma once

#include "term/bits.h"
#include "term/term.h"

// A signed decimal, `true` or `false` for one bit, or a float. The sort is no variable.
const char *value_text(Arena *arena, Sort sort, Bits bits);
// What the text leaves unsaid: "MIN", "MAX", or the bits of a NaN other than the usual one. NULL for other values.
const char *value_remark(Arena *arena, Sort sort, Bits bits);

// Reads what value_text writes, and also MIN, MAX, an unsigned number, and a bit pattern such as 0x7FC00001.
// False if the text is none of these, or does not fit.
bool value_from_text(Arena *arena, Sort sort, const char *text, Bits *bits);
