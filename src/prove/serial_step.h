// One step of the automaton of serial.h, as decision diagrams. Private to serial*.c.
#pragma once

#include "prove/bdd.h"
#include "prove/serial.h"

typedef struct {
  Bdd now, next;
  bool is_sticky; // once set, it stays set
} Register;

// Whether the position lies within a width, and whether it is the last that does.
typedef struct {
  Bdd inside, last;
} Extent;

// Every register starts as false. Each step numbers its variables in the same way.
typedef struct {
  const Workspace *space;
  Diagrams *diagrams;
  uint32_t position;
  uint32_t places; // taken so far
  Extent extents[MAX_WIDTH_VARIABLES];
  // For a bit-vector, its bit here, which is arbitrary past its width. For an integer, whether it exceeds the position.
  // For a Boolean, its value as the registers give it once every width has ended.
  Bdd *values;
  Bdd *guesses;      // for a Boolean that chooses between bit-vectors; otherwise 0
  GArray *registers; // of Register
  Bdd allowed;       // what the bits guessed at this step must meet
  Bdd accepts;       // every open width has ended, and each guess of a condition was right
} Step;

// The position from which on the term acts alike at every step.
uint32_t serial_horizon(const Workspace *space, TermId id);

// `terms` lists each term that is needed, in order.
void build_step(Step *step, const GArray *terms);
