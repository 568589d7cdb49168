// Floats as MPFR's numbers, and back. Private to term/.
#pragma once

#include "term/floats.h"

#include <mpfr.h>

// A number to compute into. It has room for any float, and for the two more bits that `real_round` needs.
#define DECLARE_REAL(name) MPFR_DECL_INIT(name, 64)

void real_of_float(mpfr_ptr out, Sort sort, uint64_t bits);
// Rounds to an IEEE format. `truncated` is the exact result rounded towards zero, and `inexact` says whether that lost
// anything, so no value is rounded twice.
uint64_t real_round(mpfr_srcptr truncated, bool inexact, Sort sort, Rounding rounding);
