// The value of every wire in one run. Private to check/.
#pragma once

#include "check/side.h"
#include "check/window.h"
#include "prove/explanation.h"

typedef struct {
  Window *window;
  Bits *inputs;
  const Bits *values; // of the window's terms
  Evaluator *evaluator;
} Snapshot;

// The window must be exact. Its first `count` inputs are given, and the rest are 0.
Snapshot snapshot_new(Window *window, const Bits *inputs, size_t count);
// Sets a wire that is an input. It takes effect with the next update.
void snapshot_set(Snapshot *snapshot, WireId wire, Concrete value);
void snapshot_update(Snapshot *snapshot);

Concrete snapshot_get(const Snapshot *snapshot, WireId wire);
// It is true, and not poison.
bool snapshot_holds(const Snapshot *snapshot, WireId wire);
bool snapshot_strikes(const Snapshot *snapshot, const Hazard *hazard);

// A step with the type, the value and the remark.
Step snapshot_value(const Snapshot *snapshot, const Layout *layout, const WireId *wires);
// The same for each operand of a twin.
GArray *snapshot_operands(const Snapshot *snapshot, const Twin *twin);

// "UB arises here: the divisor is 0"
const char *snapshot_ub_mark(const Snapshot *snapshot, const Module *module, const Hazard *hazard);
// The same for a wire that is poison, though no operand of its op is.
const char *snapshot_poison_mark(const Snapshot *snapshot, WireId wire);
