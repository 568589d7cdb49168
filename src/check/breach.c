// Says in terms how an obligation can fail.
#include "check/comparison.h"

static const Depth NEAR = {2, 3};
enum { MOST_LATE = 8 }; // hazards that a near window looks at though they may come too late

// What the source has done in one frame.
typedef struct {
  GArray *calm;        // of TermId: the frame is reached, and none of its first so many hazards has struck
  GHashTable *excuses; // for a clock of the target: whether a hazard has struck by then, plus one
} History;

struct Breaches {
  Window *window;
  GHashTable *histories;
};

Breaches *breaches_new(Window *window) {
  Breaches *breaches = ARENA_NEW(window->arena, Breaches, 1);
  *breaches = (Breaches){window, arena_pointer_table(window->arena)};
  return breaches;
}

static bool is_in_sight(const Window *window, WireId wire) {
  return g_hash_table_contains(window->sighted, GUINT_TO_POINTER(wire)) ||
         g_hash_table_contains(window->sighted, GUINT_TO_POINTER(wire_image(window->graph, wire)));
}

// A near window leaves out the hazards that have nothing to do with it, which only makes a proof harder.
static TermId strikes(Window *window, const Hazard *hazard) {
  const Wire *wire = wire_at(window->graph, hazard->wire);
  bool matters = window->reach != REACH_NEAR || is_in_sight(window, hazard->wire);
  for (size_t i = 0; i < MAX_OPERANDS && wire->operands[i]; i++)
    matters |= is_in_sight(window, wire->operands[i]);
  if (!matters)
    return FALSE_TERM;
  TermId runs = window_holds(window, hazard->guard);
  return term_and(window->question.pool, runs, window_holds(window, hazard->wire));
}

static TermId is_calm(Breaches *breaches, const Frame *frame, guint hazards);

static History *history_of(Breaches *breaches, const Frame *frame) {
  Window *window = breaches->window;
  History *history = g_hash_table_lookup(breaches->histories, frame);
  if (history)
    return history;
  history = ARENA_NEW(window->arena, History, 1);
  *history = (History){arena_array(window->arena, sizeof(TermId)), arena_pointer_table(window->arena)};
  TermId reached = TRUE_TERM;
  if (frame->parent) {
    reached = window_holds(window, frame->guard);
    reached = term_and(window->question.pool, reached, is_calm(breaches, frame->parent, frame->hazards_before));
  }
  g_array_append_val(history->calm, reached);
  g_hash_table_insert(breaches->histories, (void *)frame, history);
  return history;
}

static TermId is_calm(Breaches *breaches, const Frame *frame, guint hazards) {
  TermPool *pool = breaches->window->question.pool;
  GArray *calm = history_of(breaches, frame)->calm;
  while (calm->len <= hazards) {
    TermId spares = term_not(pool, strikes(breaches->window, frame_hazard(frame, calm->len - 1)));
    TermId next = term_and(pool, g_array_index(calm, TermId, calm->len - 1), spares);
    g_array_append_val(calm, next);
  }
  return g_array_index(calm, TermId, hazards);
}

static TermId is_after(Window *window, WireId clock, TermId now) {
  TermPool *pool = window->question.pool;
  Symbolic then = window_show(window, clock)->value;
  return then.bits == now ? FALSE_TERM : term_or(pool, then.poison, term_binary(pool, TERM_ULT, now, then.bits));
}

// Once the source has had UB, what it computes says nothing, and that goes for its guards and clocks too. So a hazard
// counts only if every earlier one that is reached is in time as well. The first `timely` are known to be.
static TermId has_struck_by(Breaches *breaches, const Frame *frame, WireId clock, guint timely) {
  Window *window = breaches->window;
  TermPool *pool = window->question.pool;
  GHashTable *excuses = history_of(breaches, frame)->excuses;
  TermId known = GPOINTER_TO_UINT(g_hash_table_lookup(excuses, GUINT_TO_POINTER(clock)));
  if (known)
    return known - 1;
  TermId now = window_show(window, clock)->value.bits, struck = FALSE_TERM, in_time = TRUE_TERM;
  for (guint i = 0; i < frame->hazards->len && in_time != FALSE_TERM; i++) {
    const Hazard *hazard = frame_hazard(frame, i);
    if (window->reach == REACH_NEAR && i >= timely + MOST_LATE)
      break;
    TermId is_late = i < timely ? FALSE_TERM : is_after(window, hazard->clock, now);
    if (is_late != FALSE_TERM)
      in_time =
          term_and(pool, in_time, term_not(pool, term_and(pool, is_late, window_may_hold(window, hazard->guard))));
    struck = term_or(pool, struck, term_and(pool, in_time, strikes(window, hazard)));
  }
  g_hash_table_insert(excuses, GUINT_TO_POINTER(clock), GUINT_TO_POINTER(struck + 1));
  return struck;
}

static Breach find_new_ub(Breaches *breaches, const Obligation *obligation) {
  Window *window = breaches->window;
  TermPool *pool = window->question.pool;
  const Hazard *hazard = frame_hazard(obligation->frame->partner, obligation->index);
  TermId fails = window_may_hold(window, hazard->guard);
  fails = term_and(pool, fails, window_may_hold(window, hazard->wire));
  // A clock is poison only after a branch on poison, which is a hazard of its own.
  fails = term_and(pool, fails, term_not(pool, window_show(window, hazard->clock)->value.poison));
  fails = term_and(pool, fails, is_calm(breaches, obligation->frame, 0));
  TermId is_new = term_not(pool, has_struck_by(breaches, obligation->frame, hazard->clock,
                                               window->reach == REACH_EXACT ? 0 : obligation->timely));
  return (Breach){.by[FAILURE_UB] = term_and(pool, fails, is_new)};
}

static Breach find_difference(Breaches *breaches, const Obligation *obligation) {
  Window *window = breaches->window;
  Question question = window->question;
  const Symbolic *source = &window_show(window, obligation->source)->value;
  const Symbolic *target = &window_show(window, obligation->target)->value;
  window_aim(window, obligation->source, obligation->target);
  TermId counts = window_may_hold(window, obligation->when);
  counts = term_and(question.pool, counts, window_holds(window, obligation->twin->guard));
  question.condition =
      term_and(question.pool, counts, is_calm(breaches, obligation->frame, obligation->twin->hazards_before));
  question_compare(&question, FALSE_TERM, FALSE_TERM, source, target, 1);
  return (Breach){{question.fails_by[FAILURE_VALUE], question.fails_by[FAILURE_POISON], FALSE_TERM}};
}

Breach find_breach(Breaches *breaches, const Obligation *obligation) {
  const WireId roots[] = {obligation->source, obligation->target, obligation->when,
                          obligation->twin ? obligation->twin->guard : TRUE_WIRE};
  for (size_t i = 0; breaches->window->reach == REACH_NEAR && i < G_N_ELEMENTS(roots); i++)
    window_open(breaches->window, roots[i], NEAR, NULL);
  return obligation->twin ? find_difference(breaches, obligation) : find_new_ub(breaches, obligation);
}

TermId breach_term(TermPool *pool, Breach breach) {
  return term_or(pool, term_or(pool, breach.by[FAILURE_VALUE], breach.by[FAILURE_POISON]), breach.by[FAILURE_UB]);
}
