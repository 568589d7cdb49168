// Decides one rule, by putting its cases to the strategies from the cheapest to the dearest. It runs in a worker.
#pragma once

#include "prove/outcome.h"

#include <stdio.h>

// Writes an outcome to `out` whenever there is a better one. Each is true as it stands, so the last one written is the
// answer even if the worker is killed.
void decide_rule(const Rule *rule, const ProveOptions *options, FILE *out);
