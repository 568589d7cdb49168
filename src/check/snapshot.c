#include "check/snapshot.h"

#include "term/text.h"

enum { MOST_LISTED_LANES = 256 };

Snapshot snapshot_new(Window *window, const Bits *inputs, size_t count) {
  for (WireId id = 1; id < wire_count(window->graph); id++)
    window_show(window, id);
  Snapshot snapshot = {window, ARENA_NEW(window->arena, Bits, window->question.inputs->len), NULL,
                       evaluator_new(window->arena)};
  for (size_t i = 0; i < count; i++)
    snapshot.inputs[i] = inputs[i];
  snapshot_update(&snapshot);
  return snapshot;
}

void snapshot_set(Snapshot *snapshot, WireId wire, Concrete value) {
  const Shown *shown = window_find(snapshot->window, wire);
  snapshot->inputs[shown->input] = bits_keep(snapshot->window->arena, value.bits);
  if (!wire_at(snapshot->window->graph, wire)->is_defined)
    snapshot->inputs[shown->input + 1] = bits_of(value.poison);
}

void snapshot_update(Snapshot *snapshot) {
  const TermPool *pool = snapshot->window->question.pool;
  snapshot->values =
      evaluate(snapshot->evaluator, term_pool_terms(pool), term_pool_count(pool), NULL, snapshot->inputs);
}

Concrete snapshot_get(const Snapshot *snapshot, WireId wire) {
  Symbolic value = window_find(snapshot->window, wire)->value;
  return (Concrete){snapshot->values[value.bits], snapshot->values[value.poison].word};
}

bool snapshot_holds(const Snapshot *snapshot, WireId wire) {
  Concrete value = snapshot_get(snapshot, wire);
  return value.bits.word && !value.poison;
}

bool snapshot_strikes(const Snapshot *snapshot, const Hazard *hazard) {
  return snapshot_holds(snapshot, hazard->guard) && snapshot_holds(snapshot, hazard->wire);
}

static const char *lane_text(const Snapshot *snapshot, const Layout *layout, WireId wire) {
  Arena *arena = snapshot->window->arena;
  Concrete value = snapshot_get(snapshot, wire);
  if (value.poison)
    return "poison";
  return layout->kind == LAYOUT_TOKEN ? arena_printf(arena, "#%" G_GUINT64_FORMAT, value.bits.word)
                                      : value_text(arena, layout->sort, value.bits);
}

static void append_value(const Snapshot *snapshot, const Layout *layout, const WireId *wires, GString *out) {
  if (layout->kind == LAYOUT_TOKEN || layout->kind == LAYOUT_SCALAR) {
    g_string_append(out, lane_text(snapshot, layout, wires[0]));
  } else if (layout->kind == LAYOUT_STRUCT) {
    for (uint32_t i = 0; i < layout->member_count; wires += layout->members[i++]->count)
      append_value(snapshot, layout->members[i], wires, g_string_append(out, i ? ", " : "{"));
    g_string_append_c(out, '}');
  } else if (layout->kind == LAYOUT_DYNAMIC || (layout->kind == LAYOUT_ANY_LANE && layout->lanes > MOST_LISTED_LANES)) {
    g_string_append_printf(out, "[%s, ...]", lane_text(snapshot, layout, wires[0]));
  } else {
    for (uint64_t lane = 0; lane < layout->lanes; lane++)
      g_string_append_printf(out, "%s%s", lane ? ", " : "[",
                             lane_text(snapshot, layout, wires[MIN(lane, layout->count - 1)]));
    g_string_append_c(out, ']');
  }
}

Step snapshot_value(const Snapshot *snapshot, const Layout *layout, const WireId *wires) {
  Arena *arena = snapshot->window->arena;
  GString *text = g_string_new("");
  append_value(snapshot, layout, wires, text);
  Concrete first = snapshot_get(snapshot, wires[0]);
  return (Step){
      .type = layout->text,
      .value = arena_take_text(arena, text),
      .extreme = layout->kind == LAYOUT_SCALAR && !first.poison ? value_remark(arena, layout->sort, first.bits) : NULL};
}

GArray *snapshot_operands(const Snapshot *snapshot, const Twin *twin) {
  Arena *arena = snapshot->window->arena;
  GArray *steps = arena_array(arena, sizeof(Step));
  WireId *wires = ARENA_NEW(arena, WireId, twin->operands->len);
  for (guint i = 0; i < twin->operands->len; i++)
    wires[i] = twin_operand(twin, i)->wire;
  for (guint i = 0; i < twin->layouts->len; i++) {
    const Layout *layout = twin->layouts->pdata[i];
    Step step = snapshot_value(snapshot, layout, wires);
    g_array_append_val(steps, step);
    wires += layout->count;
  }
  return steps;
}

static const char *clause_mark(const Snapshot *snapshot, WireId wire, bool is_ub) {
  const Applied *applied = &window_find(snapshot->window, wire)->applied;
  const char *what = is_ub ? "UB" : "poison";
  for (const Clause *clause = applied->clauses; clause && clause < applied->clauses + applied->clause_count; clause++)
    if (clause->is_ub == is_ub && clause->reason && snapshot->values[clause->holds].word)
      return arena_printf(snapshot->window->arena, "%s arises here: %s", what, clause->reason);
  return arena_printf(snapshot->window->arena, "%s arises here", what);
}

const char *snapshot_ub_mark(const Snapshot *snapshot, const Module *module, const Hazard *hazard) {
  switch (wire_at(snapshot->window->graph, hazard->wire)->kind) {
  case WIRE_UB: return clause_mark(snapshot, hazard->wire, true);
  case WIRE_FRESH: return "UB may arise here: the op is not known to be total";
  case WIRE_MUX: return "UB arises here: the shapes of the operands differ";
  default:
    return op_at(module, hazard->op)->operand_count ? "UB arises here: it branches on poison"
                                                    : "UB arises here: it is reached";
  }
}

const char *snapshot_poison_mark(const Snapshot *snapshot, WireId wire) { return clause_mark(snapshot, wire, false); }
