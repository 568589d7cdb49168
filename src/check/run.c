#include "check/run.h"

#include "check/run_arguments.h"
#include "semantics/choices.h"
#include "term/scope.h"

typedef struct {
  const Side *side;
  Snapshot snapshot;
  Diagnostics *diagnostics;
  GString *out;
} Run;

static RunEnd stop_at(const Run *run, OpId op, const char *reason) {
  const Module *module = run->side->function->module;
  diagnose_error(run->diagnostics, op_origin(module, op), "unsupported: '%s' %s",
                 (const char *)module->names->pdata[op_at(module, op)->name], reason);
  return RUN_STUCK;
}

// The first op of the frame that runs and whose value is not known, or 0. Twins aside, these are the constants that are
// not understood and the ops that are uninterpreted.
static OpId first_unknown_value(const Run *run, const Frame *frame, guint site_count) {
  const Module *module = run->side->function->module;
  for (guint i = 0; i < site_count; i++) {
    const Site *site = &g_array_index(run->side->sites, Site, i);
    const Op *op = op_at(module, site->op);
    const OpDef *def = site->op && site->frame == frame ? op_def(module, op) : NULL;
    if (!def || site->value_count == 0 || !snapshot_holds(&run->snapshot, site->guard))
      continue;
    if (op->kind == OP_OPAQUE ? def->syntax == SYNTAX_CONSTANT : def->meanings && !op_is_computable(def, op->predicate))
      return site->op;
  }
  return 0;
}

// The first twin that the frame comes to. NULL if it ends with UB.
static const Twin *first_twin(const Run *run, const Frame *frame) {
  for (guint i = 0; i < run->side->twins->len; i++) {
    const Twin *twin = run->side->twins->pdata[i];
    if (twin->frame == frame && snapshot_holds(&run->snapshot, twin->guard))
      return twin;
  }
  return NULL;
}

static const Hazard *first_ub(const Run *run, const Frame *frame, const Twin *twin) {
  for (guint i = 0; i < (twin ? twin->hazards_before : frame->hazards->len); i++)
    if (snapshot_strikes(&run->snapshot, frame_hazard(frame, i)))
      return frame_hazard(frame, i);
  return NULL;
}

static RunEnd finish(const Run *run, const Twin *exit, const Hazard *hazard) {
  const Module *module = run->side->function->module;
  if (hazard) {
    diagnose_note(run->diagnostics, op_origin(module, hazard->op), "%s",
                  snapshot_ub_mark(&run->snapshot, module, hazard));
    g_string_append(run->out, "ub\n");
    return RUN_FINISHED;
  }
  if (exit->kind != TWIN_EXIT)
    return stop_at(run, exit->op, "has no meaning, so it cannot be run");
  const GArray *results = snapshot_operands(&run->snapshot, exit);
  for (guint i = 0; i < results->len; i++)
    g_string_append_printf(run->out, "%s\n", g_array_index(results, Step, i).value);
  return RUN_FINISHED;
}

// The values of the frames around a loop stay as they are, since their inputs do.
static RunEnd follow_frames(Run *run, double timeout) {
  gint64 deadline = g_get_monotonic_time() + (gint64)(timeout * G_USEC_PER_SEC);
  for (const Frame *frame = run->side->frames->pdata[0];;) {
    snapshot_update(&run->snapshot);
    const Twin *twin = first_twin(run, frame);
    OpId unknown = first_unknown_value(run, frame, twin ? twin->sites_before : run->side->sites->len);
    if (unknown)
      return stop_at(run, unknown, "has no exact meaning, so it cannot be run");
    const Hazard *hazard = first_ub(run, frame, twin);
    g_assert(hazard || twin);
    if (hazard || !twin->target)
      return finish(run, twin, hazard);
    if (g_get_monotonic_time() > deadline)
      return stop_at(run, twin->op, "is still looping when the time of --timeout is up");
    frame = twin->target;
    for (guint i = 0; i < frame->arguments->len; i++)
      snapshot_set(&run->snapshot, wire_in(frame->arguments, i),
                   snapshot_get(&run->snapshot, twin_operand(twin, i)->wire));
  }
}

RunEnd run_function(Arena *arena, const Function *function, const GPtrArray *values, const ProveOptions *options,
                    GString *out, Diagnostics *diagnostics) {
  Graph *graph = graph_new(arena);
  Layouts *layouts = layouts_new(arena, options->index_width ? options->index_width : WIDE_INDEX);
  layouts->splits_all = true;
  Run run = {.side = flatten_function(graph, layouts, function, argument_wires(graph, layouts, function)),
             .diagnostics = diagnostics,
             .out = out};
  if (run.side->unsupported)
    return stop_at(&run, run.side->unsupported_op, run.side->unsupported);
  run.snapshot = snapshot_new(window_new(arena, graph, REACH_EXACT), NULL, 0);
  return set_arguments(&run.snapshot, run.side, values, diagnostics) ? follow_frames(&run, options->timeout)
                                                                     : RUN_BAD_VALUES;
}
