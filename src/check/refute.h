// The open obligations of a comparison as one exact question, whose failures are real. Private to check/.
#pragma once

#include "check/comparison.h"
#include "check/snapshot.h"
#include "prove/outcome.h"

// One way to ask: for any failure, or only for one that is surely reached.
typedef struct {
  Question question;
  Prover prover;
  Breach *breaches; // for each obligation
} Inquiry;

typedef struct {
  Comparison *comparison;
  Window *window;
  GArray *obligations;
  Inquiry any, sure;
  size_t term_count; // before any prover has added to them
  bool can_prove;    // if nothing fails, the function is proved
} Refutation;

Refutation *refutation_new(Comparison *comparison);

// The first obligation that fails in this way on these inputs.
const Obligation *find_breached(const Refutation *refutation, Inquiry *inquiry, const Witness *witness);

// trace.c
// Shows the run. `*doubt` gets what about it is least sure; it may be NULL.
Explanation explain_breach(const Refutation *refutation, const Obligation *obligation, const Witness *witness,
                           const char **doubt);
