// Puts the goals of windows to the strategies, and remembers the answers. Private to check/.
#pragma once

#include "check/window.h"
#include "prove/strategy.h"

typedef struct {
  Arena *arena;
  const ProveOptions *options;
  const char *name; // starts the names of dumped queries
  Solver *solver;
  GHashTable *answers;
  unsigned count;     // of the goals so far
  unsigned undecided; // of those that a greater effort might prove
  Methods methods;    // of the proofs so far
} Lemmas;

Lemmas *lemmas_new(Arena *arena, const ProveOptions *options, const char *name);

// A prover for the question, with a name of its own.
Prover lemma_prover(Lemmas *lemmas, Arena *arena, const Question *question);

// Whether it is proved that nothing makes `fails` true, under some picks.
bool prove_lemma(Lemmas *lemmas, Window *window, TermId fails, Effort effort);
