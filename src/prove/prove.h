// Proves rules, each in a worker process of its own, unless the cache has its outcome.
#pragma once

#include "prove/outcome.h"

// One outcome for each Rule, in order. Every witness in them has been replayed by the evaluator in this process.
// A rule that says nothing gets VERDICT_ERROR and a diagnostic.
const Outcome *prove_rules(Arena *arena, const GPtrArray *rules, const ProveOptions *options, Diagnostics *diagnostics);

const char *prover_version(Arena *arena);
