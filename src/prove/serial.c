// The search for the states that the automaton of serial.h can reach.
#include "prove/serial_step.h"

enum { MOST_TERMS = 600, FARTHEST_HORIZON = 4096 };

// The goal's terms, without those that only an unread term depends on.
static GArray *needed_terms(Arena *arena, const Workspace *space, TermId goal, bool *all_read) {
  bool *needed = ARENA_NEW(arena, bool, goal + 1);
  needed[goal] = true;
  for (TermId id = goal + 1; id-- > 0;) {
    if (!needed[id])
      continue;
    Term term = term_at(space, id);
    bool is_read = serial_reads(space, id);
    *all_read &= is_read;
    for (unsigned i = 0; is_read && i < term_operand_count(term.kind); i++)
      needed[term.operands[i]] = true;
  }
  GArray *terms = arena_array(arena, sizeof(TermId));
  for (TermId id = 0; id <= goal; id++)
    if (needed[id])
      g_array_append_val(terms, id);
  return terms;
}

static uint32_t horizon_of(const Workspace *space, const GArray *terms) {
  uint32_t horizon = 0;
  for (unsigned variable = 0; variable < MAX_WIDTH_VARIABLES; variable++)
    if (space->query.open >> variable & 1)
      horizon = MAX(horizon, space->query.widths.of[variable]);
  for (guint i = 0; i < terms->len; i++)
    horizon = MAX(horizon, serial_horizon(space, term_in(terms, i)));
  return horizon;
}

static Bdd first_state(const Step *step) {
  Bdd state = BDD_TRUE;
  for (guint i = step->registers->len; i-- > 0;)
    state = bdd_ite(step->diagrams, g_array_index(step->registers, Register, i).now, BDD_FALSE, state);
  return state;
}

// A run is dropped when it sets a sticky register that must be clear at the end.
static Bdd successors(const Step *step, Bdd states, Bdd accepting) {
  Diagrams *diagrams = step->diagrams;
  Bdd moves = bdd_and(diagrams, states, step->allowed);
  for (guint i = 0; i < step->registers->len; i++) {
    Register reg = g_array_index(step->registers, Register, i);
    if (reg.is_sticky && bdd_and(diagrams, accepting, reg.now) == BDD_FALSE)
      moves = bdd_ite(diagrams, reg.next, BDD_FALSE, moves);
  }
  for (guint i = 0; i < step->registers->len; i++) {
    Register reg = g_array_index(step->registers, Register, i);
    Bdd next = bdd_variable(diagrams, bdd_first_place(diagrams, reg.now), VARIABLE_NEXT);
    moves = bdd_and(diagrams, moves, bdd_same(diagrams, next, reg.next));
  }
  return bdd_advance(diagrams, moves);
}

// Up to the horizon each step is built anew. There every fixed width has ended, and one step serves from then on.
static bool reaches_goal(Step *step, const GArray *terms, TermId goal, uint32_t horizon) {
  Diagrams *diagrams = step->diagrams;
  build_step(step, terms);
  Bdd accepting = bdd_and(diagrams, step->accepts, step->values[goal]), states = first_state(step);
  if (accepting == BDD_FALSE)
    return false;
  while (step->position < horizon && !diagrams_exhausted(diagrams)) {
    states = successors(step, states, accepting);
    step->position++;
    build_step(step, terms);
  }
  for (Bdd seen = BDD_FALSE; states != BDD_FALSE && !diagrams_exhausted(diagrams);) {
    if (bdd_and(diagrams, states, accepting) != BDD_FALSE)
      return true;
    seen = bdd_or(diagrams, seen, states);
    states = bdd_ite(diagrams, seen, BDD_FALSE, successors(step, states, accepting));
  }
  return false;
}

SerialAnswer serial_decide(const Workspace *space, TermId goal, unsigned *budget) {
  g_autoptr(Arena) arena = arena_new();
  bool all_read = true;
  const GArray *terms = needed_terms(arena, space, goal, &all_read);
  uint32_t horizon = horizon_of(space, terms);
  if (terms->len > MOST_TERMS || horizon > FARTHEST_HORIZON)
    return SERIAL_TOO_BIG;
  Step step = {.space = space,
               .diagrams = diagrams_new(arena, *budget),
               .values = ARENA_NEW(arena, Bdd, goal + 1),
               .guesses = ARENA_NEW(arena, Bdd, goal + 1),
               .registers = arena_array(arena, sizeof(Register))};
  bool is_reached = reaches_goal(&step, terms, goal, horizon);
  *budget = diagrams_steps_left(step.diagrams);
  if (*budget == 0)
    return SERIAL_TOO_BIG;
  return !is_reached ? SERIAL_NEVER : all_read ? SERIAL_REACHED : SERIAL_UNSURE;
}
