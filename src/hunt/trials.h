// Sends sketches through the tool, many to each start of it, and screens what comes back. Private to hunt/.
#pragma once

#include "check/screen.h"
#include "hunt/hunt.h"
#include "hunt/sketch.h"

typedef struct {
  Sketch sketch;
  Fate fate;
  unsigned owner; // the caller's own
} Trial;

typedef struct {
  const Hunt *hunt;
  Screen *screen;
  // May be NULL. For each owner, whether one of its trials has met `wanted`; its later ones are then left untried.
  bool *is_served;
  Fate wanted;
} Runner;

// Gives each of the untried Trials its fate. A function that the tool refuses or crashes on costs no other its turn.
void run_trials(const Runner *runner, Trial *trials, size_t count);
