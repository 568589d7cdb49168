// A quick look for a counterexample, for those who have thousands of functions. It runs in the caller's process, tries
// concrete values, and asks the solver only whether a choice of the source excuses a failure. It proves nothing.
#pragma once

#include "check/check.h"

typedef enum {
  SCREENED_UNCHANGED,
  SCREENED_UNREFUTED,
  SCREENED_UNSUPPORTED,
  SCREENED_UNSOUND, // by a counterexample that has been replayed
} Screening;

typedef struct Screen Screen;

// `index` has the width that the options give, which must not be 0.
Screen *screen_new(Arena *arena, const ProveOptions *options);

// Both functions must have been read with origins. The same pair gives the same answer on any machine.
// `judgement` may be NULL. It is filled in only for an unsound pair, and lives in the screen's arena.
Screening screen_function(Screen *screen, const FunctionPair *pair, Judgement *judgement);
