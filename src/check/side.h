// One function as wires, with its branches turned into conditions. Private to check/.
//
// An op without a meaning becomes a Twin, which must be paired with one on the other side. Each frame has a clock that
// counts the ordered twins that have run in it, allocations aside. Two sides then do the same if their twins run at the
// same times with the same operands, and UB in the source excuses only what happens at its own time or later.
#pragma once

#include "check/layout.h"

// The function has UB at `clock` if `guard` and `wire` both hold.
typedef struct {
  WireId wire, guard, clock;
  OpId op;
} Hazard;

// A wire of an operand. It counts only where `when` holds: a lane does only if there are any.
typedef struct {
  WireId wire, when;
} Part;

typedef enum {
  TWIN_ORDERED,  // it may have effects, or never return
  TWIN_EXIT,     // it leaves the frame, in any of the blocks that do so in one way
  TWIN_UNORDERED // it has no effects, and it returns unless it has UB
} TwinKind;

typedef struct Twin {
  TwinKind kind;
  OpId op;               // 0 for the end of a block that has no terminator
  const char *signature; // twins have the same
  bool is_dead;          // nothing needs its results
  uint32_t purpose;      // see purposes.h
  bool goes_on;          // it has no UB, and it returns
  bool reads;            // its results depend on memory, so its last operand is the clock
  Frame *frame;
  guint hazards_before; // how many of the frame's come before it
  guint sites_before;
  WireId guard, clock;
  WireId first_wire;        // all that it depends on lie before this
  GArray *operands;         // of Part
  const GPtrArray *layouts; // of its operands
  GArray *results;          // of WireId
  WireId is_idle;           // where this holds, it surely does nothing
  WireId traps;             // for an unordered twin: whether it has UB; 0 if it is total
  GPtrArray *frames;        // of its regions
  const Frame *target;      // for an exit to the head of a frame
  struct Twin *partner;     // several of the source may have the same
} Twin;

// Where values are made, for showing a run. Those of a block's arguments have no op.
typedef struct {
  OpId op;
  ValueId first_value;
  uint32_t value_count;
  const Frame *frame;
  WireId guard, clock;
  guint hazards_before; // how many of the frame's there are by the end of the op
} Site;

typedef struct {
  const Function *function;
  Layouts *layouts;
  const WireId **wires; // for each value of the module, once it is made
  GPtrArray *frames;    // those of the function's body, its own first
  const char *shape;    // how these lie inside each other, and their arguments
  GPtrArray *twins;     // in the order of their first wires
  GArray *sites;
  const char *unsupported; // why the rest is not to be used, or NULL
  OpId unsupported_op;
} Side;

// New wires for the function's arguments, and text that is equal for two functions only if they can share these.
GArray *argument_wires(Graph *graph, Layouts *layouts, const Function *function);
const char *argument_bits(Layouts *layouts, const Function *function);

Side *flatten_function(Graph *graph, Layouts *layouts, const Function *function, GArray *arguments);

static inline const Layout *value_layout(const Side *side, ValueId value) {
  return layout_of(side->layouts, side->function->module, side->function->module->values.at[value].type);
}

static inline const Hazard *frame_hazard(const Frame *frame, guint index) {
  return &g_array_index(frame->hazards, Hazard, index);
}

static inline const Part *twin_operand(const Twin *twin, guint index) {
  return &g_array_index(twin->operands, Part, index);
}
