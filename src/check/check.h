// Decides whether each function refines its namesake. docs/assumptions.md says what a proof means.
#pragma once

#include "check/functions.h"
#include "prove/explanation.h"
#include "prove/outcome.h"
#include "support/workers.h"

typedef struct {
  FunctionPair pair;
  Verdict verdict;
  const char *reason; // unless proved or unsound
  const char *method; // when proved or unsound
  double seconds;     // of processor time
  bool is_unchanged, has_index;
  // When unsound, at least one, and no two of a kind. When unknown, perhaps one that is not sure to be reached.
  Explanation explanations[FAILURE_KINDS];
  unsigned explanation_count;
} Judgement;

// One judgement for each FunctionPair, in order. Each function that has changed gets a worker process of its own,
// unless the cache has its proof.
const Judgement *check_functions(Arena *arena, const GArray *pairs, const ProveOptions *options, JobProgress *progress);
