// Makes the text of rules that are mostly wrong, but often only just.
#pragma once

#include "support/arena.h"

// `rule` with a few of its words exchanged for others of their kind. The result need not be well typed.
const char *mutated_rule(Arena *arena, GRand *random, const char *rule);
// "source => target", where the target is another random expression or a mutant of the source.
const char *random_rule(Arena *arena, GRand *random);
