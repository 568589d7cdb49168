// A part of the graph as the terms of a question. Private to check/.
#pragma once

#include "check/graph.h"

typedef enum {
  REACH_NEAR,  // only wires that were opened are spelt out. Any other is its image, or failing that an input
  REACH_WHOLE, // a wire of the source is its image if it has one, and every other is spelt out
  REACH_EXACT, // every wire is spelt out, and each choice of the source is a pick. Only this gives real failures
} Reach;

typedef struct {
  WireId wire;
  Symbolic value;
  Applied applied;       // of an op that is spelt out
  const TermId *choices; // the same
  bool is_input;
  size_t input; // of its bits; whether it is poison comes next
} Shown;

typedef struct {
  Arena *arena;
  Graph *graph;
  Reach reach;
  WireId picker; // a wire of the source whose choices are picks; may be 0
  Question question;
  GPtrArray *shown;    // in order, without the wires that are only their images
  GHashTable *sighted; // the wires that were opened, and their operands but for constants
  GHashTable *by_wire, *opened, *choices, *aims;
} Window;

Window *window_new(Arena *arena, Graph *graph, Reach reach);

// How far a near window looks past the part in which the two sides differ: this many ops of the source that have an
// image, and then this many ops of the target that are one.
typedef struct {
  unsigned source, target;
} Depth;

// Opens the wires below `root`, before any of them is shown. Appends to `run`, which may be NULL, those ops of the
// source among them that have surely run wherever `root` is used.
void window_open(Window *window, WireId root, Depth depth, GArray *run);
// Shows one op whose operands are shown.
const Shown *window_extend(Window *window, WireId wire);

const Shown *window_show(Window *window, WireId wire);
// NULL if it is not shown yet.
const Shown *window_find(const Window *window, WireId wire);

// For a wire of one bit: it is true and not poison; it is true or poison.
TermId window_holds(Window *window, WireId wire);
TermId window_may_hold(Window *window, WireId wire);

// Notes that `source` should equal `target`, for the hints.
void window_aim(Window *window, WireId source, WireId target);
// Gives the question new hints, if it has picks. It must come after all else is shown.
void window_add_hints(Window *window);
bool window_picks(const Window *window, const Shown *shown);
