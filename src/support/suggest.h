// Finds the name that a misspelt one was meant to be: offer every candidate, then ask for the hint.
#pragma once

#include "support/source.h"

typedef struct {
  const char *wrong;
  size_t length;
  const char *best; // borrowed; NULL while nothing is near enough
  size_t distance;
} Suggestion;

Suggestion suggestion_for(const char *wrong, size_t length);
void suggestion_offer(Suggestion *suggestion, const char *candidate);

// "; did you mean 'x'?", or "" where no candidate was near.
const char *suggestion_hint(const Suggestion *suggestion, Arena *arena);

// The hint for `wrong` among `count` names.
const char *hint_among(Arena *arena, Span wrong, const char *const *names, size_t count);
// The hint for `wrong` among the keys of a table of strings.
const char *hint_among_keys(Arena *arena, Span wrong, GHashTable *table);
