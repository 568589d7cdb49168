// Where paths of control meet, and their values with them. Private to flatten*.c.
#pragma once

#include "check/flattener.h"

// Control that passes on, with values.
typedef struct {
  WireId guard, clock;
  GArray *wires;
} Edge;

// The edges that lead to one place: a block, or out of the frame in one way.
typedef struct {
  GArray *edges;
  OpId op;
  const GPtrArray *layouts;
  const char *signature;
  guint head; // the place of the head that they lead to, or 0
} Junction;

void add_edge(Flattener *flattener, Junction *junction, Edge edge);
// Moves the walk to where the edges meet. Without any, the values are NULL and nothing runs.
GArray *arrive(Flattener *flattener, const Junction *junction);
