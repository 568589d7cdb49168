// The worker's side of a check. Private to check/.
#pragma once

#include "check/check.h"

// Writes a judgement to `out` whenever there is a better one. Each is true as it stands, so the last one written is the
// answer even if the worker is killed. `name` starts the names of dumped queries.
// Gives that last line, for the caller to free, if it is a proof, and otherwise NULL.
char *compare_functions(const FunctionPair *pair, const ProveOptions *options, const char *name, FILE *out);

// A judgement travels as one line of text, without its pair. The caller frees it.
char *judgement_to_line(const Judgement *judgement);
bool judgement_from_line(Arena *arena, const char *line, Judgement *judgement);
