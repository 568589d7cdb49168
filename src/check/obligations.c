// Lists what must hold for the target to refine the source.
//
// Nothing asks that a twin of the target runs only where its partner does. The source leaves each frame by an exit
// unless it has UB first, and a twin too many would put the target's clock ahead by then.
#include "check/comparison.h"

enum { CLOCK_DEPTH = 4 }; // of the branches that two clocks are compared through without a solver

static void add(Comparison *comparison, Obligation obligation, bool is_met) {
  g_array_append_val(comparison->obligations, obligation);
  if (!is_met)
    g_array_append_val(comparison->open, obligation);
}

static void add_refinement(Comparison *comparison, Obligation obligation) {
  WireId image = wire_image(comparison->graph, obligation.source);
  add(comparison, obligation, image == obligation.target || wire_at(comparison->graph, image)->kind == WIRE_POISON);
}

static void add_twin_duties(Comparison *comparison, const Twin *twin) {
  const Twin *partner = twin->partner;
  if (twin->kind != TWIN_UNORDERED) {
    WireId runs = partner ? partner->guard : FALSE_WIRE;
    add(comparison, (Obligation){DUTY_RUN, twin->frame, twin, 0, twin->guard, runs, TRUE_WIRE},
        runs == TRUE_WIRE || wire_image(comparison->graph, twin->guard) == runs);
  }
  if (!partner)
    return;
  if (twin->kind != TWIN_UNORDERED)
    add_refinement(comparison, (Obligation){DUTY_ORDER, twin->frame, twin, 0, twin->clock, partner->clock, TRUE_WIRE});
  for (guint i = 0; i < twin->operands->len; i++) {
    Duty duty = twin->reads && i + 1 == twin->operands->len ? DUTY_ORDER : DUTY_OPERAND;
    const Part *part = twin_operand(twin, i);
    add_refinement(comparison,
                   (Obligation){duty, twin->frame, twin, i, part->wire, twin_operand(partner, i)->wire, part->when});
  }
}

// By the form of two clocks of the target alone. 0 is a clock of which nothing is known. Only clocks have sums.
static bool is_no_later(const Graph *graph, WireId first, WireId second, unsigned depth) {
  while (first != second && wire_at(graph, second)->kind == WIRE_TERM && wire_at(graph, second)->term == TERM_ADD)
    second = wire_at(graph, second)->operands[0];
  const Wire *a = wire_at(graph, first), *b = wire_at(graph, second);
  if (!first || !second || first == second)
    return first && second;
  if (a->kind == WIRE_CONSTANT && (b->kind == WIRE_CONSTANT || a->bits.word == 0))
    return a->bits.word <= b->bits.word;
  return b->kind == WIRE_MUX && depth > 0 && is_no_later(graph, first, b->operands[1], depth - 1) &&
         is_no_later(graph, first, b->operands[2], depth - 1);
}

// The images of a hazard of the source. `clock` is no earlier than that of any hazard up to it: see has_struck_by.
typedef struct {
  WireId guard, clock;
} Excuse;

static bool is_excused(const Graph *graph, const Hazard *hazard, const GArray *excuses) {
  for (guint i = 0; excuses && i < excuses->len; i++) {
    const Excuse *excuse = &g_array_index(excuses, Excuse, i);
    if ((excuse->guard == TRUE_WIRE || excuse->guard == hazard->guard) &&
        is_no_later(graph, excuse->clock, hazard->clock, CLOCK_DEPTH))
      return true;
  }
  return false;
}

static void add_frame_duties(Comparison *comparison, const Frame *frame) {
  const Graph *graph = comparison->graph;
  g_autoptr(GHashTable) by_image = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
  for (guint i = 0, latest = 0; i < frame->hazards->len; i++) {
    const Hazard *hazard = frame_hazard(frame, i);
    Excuse excuse = {wire_image(graph, hazard->guard), wire_image(graph, hazard->clock)};
    if (i > 0 && !is_no_later(graph, latest, excuse.clock, CLOCK_DEPTH))
      break;
    latest = excuse.clock;
    void *key = GUINT_TO_POINTER(wire_image(graph, hazard->wire));
    if (!g_hash_table_contains(by_image, key))
      g_hash_table_insert(by_image, key, g_array_new(FALSE, FALSE, sizeof(Excuse)));
    g_array_append_val((GArray *)g_hash_table_lookup(by_image, key), excuse);
  }
  for (guint i = 0; i < frame->partner->hazards->len; i++) {
    const Hazard *hazard = frame_hazard(frame->partner, i);
    add(comparison, (Obligation){DUTY_NO_UB, frame, NULL, i, FALSE_WIRE, hazard->wire, hazard->guard},
        is_excused(graph, hazard, g_hash_table_lookup(by_image, GUINT_TO_POINTER(hazard->wire))));
  }
}

void list_obligations(Comparison *comparison) {
  const Side *source = comparison->source;
  comparison->obligations = arena_array(comparison->arena, sizeof(Obligation));
  comparison->open = arena_array(comparison->arena, sizeof(Obligation));
  for (guint i = 0; i < source->frames->len; i++)
    add_frame_duties(comparison, source->frames->pdata[i]);
  for (guint i = 0; i < source->twins->len; i++) {
    const Twin *twin = side_twin(source, i);
    if (twin->frame->partner)
      add_twin_duties(comparison, twin);
    for (guint j = 0; twin->partner && j < twin->frames->len; j++)
      add_frame_duties(comparison, twin->frames->pdata[j]);
  }
}
