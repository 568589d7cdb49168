// A counterexample in words and values, as every format shows it. It comes from evaluating the witness.
#pragma once

#include "prove/outcome.h"

typedef struct {
  const char *name;       // "x", "t" or "%2"
  const char *expression; // "addi<nsw>(x, %1)"; NULL for an input
  const char *type;
  const char *value;   // signed decimal, "true", "false", "poison" or "ub"; NULL if UB came first
  const char *extreme; // "MIN", "MAX" or NULL
  const char *mark;    // why poison or UB arises here, or NULL
} Step;

typedef struct {
  const Witness *witness;
  const Case *rule_case;
  const char *summary;              // one sentence
  GArray *inputs, *source, *target; // of Step
  GPtrArray *before, *after;        // the values of the results that the rule replaces
  GPtrArray *unnamed_flags;         // such as "nsw on %0": the witness needs them, and the rule does not name them
} Explanation;

Explanation explain_witness(Arena *arena, const Rule *rule, const Witness *witness);
