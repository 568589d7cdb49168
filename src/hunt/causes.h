// Groups failures by the ops that they need. Private to hunt/.
#pragma once

#include "hunt/trials.h"

// A failure that has been shrunk.
typedef struct {
  Sketch sketch;
  Fate fate;
  size_t count; // of the functions that are put down to it
} Specimen;

// The first Specimen of this fate that the sketch holds as it is: the same ops and predicates, at least the same flags,
// and a constant for each constant. NULL if there is none.
Specimen *find_specimen(const GArray *specimens, const Sketch *sketch, Fate fate);

// Of Specimen, the smallest first: those that hold no smaller one, even with other flags and predicates or with ops
// in between. Each has the counts of all that hold it, and no two of a fate have the same shape.
GArray *group_specimens(Arena *arena, const GArray *specimens);
