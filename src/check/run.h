// Evaluates a function on given values, by the same terms that a check proves things about.
#pragma once

#include "check/functions.h"
#include "prove/options.h"

typedef enum {
  RUN_FINISHED, // with results, or with UB
  RUN_BAD_VALUES,
  RUN_STUCK, // at an op without a meaning, or when the time was up
} RunEnd;

// `values` has the text of each argument. Appends a line to `out` for each result, or "ub". Where an op may choose, it
// makes its plainest choice. `index` has 64 bits unless the options say 32.
RunEnd run_function(Arena *arena, const Function *function, const GPtrArray *values, const ProveOptions *options,
                    GString *out, Diagnostics *diagnostics);
