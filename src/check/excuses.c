// Finds the hazards of the target that the images alone show to be the source's too.
#include "check/comparison.h"

enum { CLOCK_DEPTH = 4 }; // of the branches that two clocks are compared through without a solver

struct Excuses {
  const Graph *graph;
  GHashTable *moments;
};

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

// The images of a hazard of the source. It excuses only if no hazard up to it is late: see has_struck_by. One that
// stands where the target has a hazard or an op is in time for all that the target has after that. Of any other, only
// the form of its clock can tell.
typedef struct {
  WireId guard;
  guint first_excused; // of the target's hazards
  WireId latest;       // of the other clocks
} Excuse;

static bool is_timely(const Graph *graph, const Frame *target, guint index, const Excuse *excuse) {
  return excuse->first_excused <= index &&
         (!excuse->latest || is_no_later(graph, excuse->latest, frame_hazard(target, index)->clock, CLOCK_DEPTH));
}

// `alike` has the places among `all` of those with the hazard's own wire.
static Standing find_standing(const Graph *graph, const Frame *target, guint index, const GArray *all,
                              const GArray *alike) {
  for (guint i = 0; alike && i < alike->len; i++) {
    const Excuse *excuse = &g_array_index(all, Excuse, g_array_index(alike, guint, i));
    if ((excuse->guard == TRUE_WIRE || excuse->guard == frame_hazard(target, index)->guard) &&
        is_timely(graph, target, index, excuse))
      return (Standing){true, 0};
  }
  guint timely = all->len;
  while (timely > 0 && !is_timely(graph, target, index, &g_array_index(all, Excuse, timely - 1)))
    timely--;
  return (Standing){false, timely};
}

// A place in the target. Its value is the first hazard of its frame that does not come before it.
static char *moment(const Frame *frame, WireId guard, WireId clock) {
  return g_strdup_printf("%p %u %u", (const void *)frame, guard, clock);
}

static void add_moment(GHashTable *moments, char *key, guint first_hazard) {
  void *known = NULL;
  bool is_known = g_hash_table_lookup_extended(moments, key, NULL, &known);
  g_hash_table_insert(moments, key,
                      is_known && GPOINTER_TO_UINT(known) < first_hazard ? known : GUINT_TO_POINTER(first_hazard));
}

static bool find_moment(GHashTable *moments, const Frame *frame, WireId guard, WireId clock, guint *first_hazard) {
  g_autofree char *key = moment(frame, guard, clock);
  void *found = NULL;
  bool is_known = g_hash_table_lookup_extended(moments, key, NULL, &found);
  *first_hazard = MAX(*first_hazard, GPOINTER_TO_UINT(found));
  return is_known;
}

Excuses *excuses_new(const Comparison *comparison) {
  Excuses *excuses = ARENA_NEW(comparison->arena, Excuses, 1);
  *excuses = (Excuses){comparison->graph,
                       arena_adopt(comparison->arena, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                                   (GDestroyNotify)g_hash_table_unref)};
  for (guint i = 0; i < comparison->target->sites->len; i++) {
    const Site *site = &g_array_index(comparison->target->sites, Site, i);
    add_moment(excuses->moments, moment(site->frame, site->guard, site->clock), site->hazards_before);
  }
  return excuses;
}

const Standing *find_excused(Excuses *excuses, const Frame *frame) {
  const Graph *graph = excuses->graph;
  GHashTable *moments = excuses->moments;
  const Frame *target = frame->partner;
  for (guint i = 0; i < target->hazards->len; i++)
    add_moment(moments, moment(target, frame_hazard(target, i)->guard, frame_hazard(target, i)->clock), i);
  g_autoptr(GHashTable) by_image = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
  GArray *all = arena_array(graph->arena, sizeof(Excuse));
  Excuse excuse = {0};
  for (guint i = 0; i < frame->hazards->len; i++) {
    const Hazard *hazard = frame_hazard(frame, i);
    WireId clock = wire_image(graph, hazard->clock);
    excuse.guard = wire_image(graph, hazard->guard);
    if (excuse.guard == TRUE_WIRE && excuse.latest && is_no_later(graph, excuse.latest, clock, CLOCK_DEPTH))
      excuse.latest = 0;
    if (excuse.guard != FALSE_WIRE && !find_moment(moments, target, excuse.guard, clock, &excuse.first_excused) &&
        !find_moment(moments, target, TRUE_WIRE, clock, &excuse.first_excused)) {
      if (!is_no_later(graph, excuse.latest ? excuse.latest : clock, clock, CLOCK_DEPTH))
        break;
      excuse.latest = clock;
    }
    void *key = GUINT_TO_POINTER(wire_image(graph, hazard->wire));
    if (!g_hash_table_contains(by_image, key))
      g_hash_table_insert(by_image, key, g_array_new(FALSE, FALSE, sizeof(guint)));
    g_array_append_val((GArray *)g_hash_table_lookup(by_image, key), i);
    g_array_append_val(all, excuse);
  }
  Standing *standings = ARENA_NEW(graph->arena, Standing, target->hazards->len);
  for (guint i = 0; i < target->hazards->len; i++)
    standings[i] = find_standing(graph, target, i, all,
                                 g_hash_table_lookup(by_image, GUINT_TO_POINTER(frame_hazard(target, i)->wire)));
  return standings;
}
