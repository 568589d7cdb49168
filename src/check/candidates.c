// Looks for the image of a wire that the pass has rewritten: among the wires of the target that are made of the same
// parts, those that agree with it on some samples are put to the prover.
#include "check/comparison.h"
#include "prove/corners.h"
#include "term/floats.h"

enum { SAMPLES = 48, ENOUGH_SAMPLES = 6, MOST_ADDED = 64, USERS_BEFORE = 4, USERS_AFTER = 12, MOST_ATTEMPTS = 3 };

// Many wires have no image, since the pass has merged them into their users. The wider a window, the dearer it is to
// refute a wrong candidate, so the more evidence a candidate needs.
typedef enum {
  ANY_CANDIDATE,    // also where no sample is defined
  TESTED_CANDIDATE, // enough samples are defined
  NEW_CANDIDATE,    // ... and it is a wire of the target that is no image yet
} Evidence;

// The first sees only what differs, and the second what a greedy rewriter sees. The last sees flags and UB that the
// target has dropped.
static const struct {
  Depth depth;
  Evidence evidence;
} STEPS[] = {{{0, 0}, ANY_CANDIDATE}, {{0, 1}, TESTED_CANDIDATE}, {{0, 3}, NEW_CANDIDATE}, {{2, 2}, NEW_CANDIDATE}};

struct Candidates {
  Comparison *comparison;
  GArray **users; // for each wire of the target, in order; NULL if none
};

// One search, in one window.
typedef struct {
  Window *window;
  const Shown *root;
  TermId applies;
  GPtrArray *alive; // of Shown
  unsigned defined_samples;
  bool varies, is_hopeful;
  Bits value; // of the root, where it is defined and does not vary
} Search;

Candidates *candidates_new(Comparison *comparison) {
  const Graph *graph = comparison->graph;
  Candidates *candidates = ARENA_NEW(comparison->arena, Candidates, 1);
  *candidates = (Candidates){comparison, ARENA_NEW(comparison->arena, GArray *, graph->target_end)};
  for (WireId id = 1; id < graph->target_end; id++) {
    const Wire *wire = wire_at(graph, id);
    for (size_t i = 0; i < MAX_OPERANDS && wire->operands[i] && wire->kind != WIRE_UB && wire->kind != WIRE_IS_POISON;
         i++) {
      GArray **users = &candidates->users[wire->operands[i]];
      *users = *users ? *users : arena_array(comparison->arena, sizeof(WireId));
      g_array_append_val(*users, id);
    }
  }
  return candidates;
}

bool may_follow(const Graph *graph, WireId source, WireId target) {
  const Wire *own = wire_at(graph, source), *other = wire_at(graph, target);
  return !wire_chooses(own) ||
         (frame_sees(own->frame->partner, other->frame) && (!other->lanes || other->lanes == own->lanes));
}

static bool is_made_of_shown(const Window *window, WireId id) {
  const Wire *wire = wire_at(window->graph, id);
  for (size_t i = 0; i < MAX_OPERANDS && wire->operands[i]; i++) {
    const Wire *operand = wire_at(window->graph, wire->operands[i]);
    bool is_constant = wire_is_known(operand);
    if (!is_constant && operand->kind == WIRE_OP) {
      is_constant = true;
      for (size_t j = 0; j < MAX_OPERANDS && operand->operands[j]; j++)
        is_constant &= wire_is_known(wire_at(window->graph, operand->operands[j]));
    }
    if (!is_constant && !window_find(window, wire->operands[i]))
      return false;
  }
  return true;
}

static guint first_after(const GArray *wires, WireId near) {
  guint low = 0;
  for (guint high = wires->len; low < high;) {
    guint middle = low + (high - low) / 2;
    if (wire_in(wires, middle) <= near)
      low = middle + 1;
    else
      high = middle;
  }
  return MIN(low, wires->len - MIN(wires->len, USERS_AFTER));
}

// Passes mostly keep the order of ops, so of a wire's many users only those around `near` are looked at.
static void add_users(const Candidates *candidates, Window *window, WireId near) {
  for (guint next = 0, added = 0; next < window->shown->len && added < MOST_ADDED; next++) {
    WireId wire = ((const Shown *)window->shown->pdata[next])->wire;
    const GArray *users = wire < window->graph->target_end ? candidates->users[wire] : NULL;
    guint middle = users ? first_after(users, near) : 0;
    for (guint i = middle - MIN(middle, USERS_BEFORE); users && i < MIN(users->len, middle + USERS_AFTER); i++) {
      if (window_find(window, wire_in(users, i)) || !is_made_of_shown(window, wire_in(users, i)))
        continue;
      window_open(window, wire_in(users, i), (Depth){0, 0}, NULL);
      window_extend(window, wire_in(users, i));
      added++;
    }
  }
}

// Equal inputs are rare by chance, and often matter. Ops make their plainest choices.
static void draw_sample(const Window *window, const Corners *corners, bool with_poison, uint64_t *state, Bits *inputs) {
  const Question *question = &window->question;
  for (size_t i = 0; i < question->inputs->len; i++) {
    const Input *input = question_input(question, i);
    if (input->role != INPUT_BITS)
      inputs[i] = bits_of(input->role == INPUT_POISON && with_poison && random_chance(state, 3));
    else if (i >= 2 && question_input(question, i - 2)->sort == input->sort && random_chance(state, 6))
      inputs[i] = inputs[i - 2];
    else
      inputs[i] = random_value(window->arena, &corners[i], input->sort, state);
  }
}

// An op that chooses may well give another NaN, or the other zero.
static bool looks_equal(const Wire *wire, Bits a, Bits b) {
  if (!wire_chooses(wire) || !sort_is_float(wire->sort))
    return bits_equal(a, b);
  uint64_t magnitude = word_mask(fixed_width(wire->sort) - 1);
  return a.word == b.word || !((a.word | b.word) & magnitude) ||
         (float_is_nan(wire->sort, a.word) && float_is_nan(wire->sort, b.word));
}

static void note_sample(Search *search, const Bits *values) {
  const Wire *wire = wire_at(search->window->graph, search->root->wire);
  Bits value = values[search->root->value.bits];
  if (!values[search->applies].word || values[search->root->value.poison].word)
    return;
  if (search->defined_samples++ == 0)
    search->value = bits_keep(search->window->arena, value);
  search->varies |= !looks_equal(wire, value, search->value);
  for (guint i = search->alive->len; i-- > 0;) {
    const Shown *candidate = search->alive->pdata[i];
    if (values[candidate->value.poison].word || !looks_equal(wire, value, values[candidate->value.bits]))
      g_ptr_array_remove_index_fast(search->alive, i);
  }
}

static void sample(Search *search) {
  const Window *window = search->window;
  const TermPool *pool = window->question.pool;
  const Corners *corners = input_corners(window->arena, &window->question, &(Widths){0});
  Bits *inputs = ARENA_NEW(window->arena, Bits, window->question.inputs->len);
  bool chooses = wire_chooses(wire_at(window->graph, search->root->wire));
  uint64_t state = 1;
  for (unsigned i = 0; i < SAMPLES && (search->alive->len > 0 || !search->varies); i++) {
    draw_sample(window, corners, i % 8 == 7 && !chooses, &state, inputs);
    note_sample(search, evaluate(window->graph->evaluator, term_pool_terms(pool), term_pool_count(pool), NULL, inputs));
  }
}

// A wire that is no image yet is likely to be what the pass made of this one.
static int compare_candidates(const void *first, const void *second, void *graph) {
  WireId a = (*(const Shown *const *)first)->wire, b = (*(const Shown *const *)second)->wire;
  const Wire *x = wire_at(graph, a), *y = wire_at(graph, b);
  int by_claim = wire_is_taken(x) - wire_is_taken(y);
  return by_claim ? by_claim : (a > b) - (a < b);
}

static Search start_search(const Candidates *candidates, Arena *arena, WireId wire, Depth depth, WireId near) {
  Graph *graph = candidates->comparison->graph;
  Window *window = window_new(arena, graph, REACH_NEAR);
  GArray *run = arena_array(arena, sizeof(WireId));
  window->picker = wire;
  window_open(window, wire, depth, run);
  Search search = {
      .window = window, .root = window_show(window, wire), .applies = TRUE_TERM, .alive = arena_pointer_array(arena)};
  for (guint i = 0; i < run->len; i++) {
    TermId no_ub = term_not(window->question.pool, window_show(window, wire_in(run, i))->applied.ub);
    search.applies = term_and(window->question.pool, search.applies, no_ub);
  }
  add_users(candidates, window, near);
  for (guint i = 0; i < window->shown->len; i++) {
    const Shown *shown = window->shown->pdata[i];
    const Wire *other = wire_at(graph, shown->wire);
    if (shown->wire < graph->target_end && !wire_is_known(other) && other->sort == wire_at(graph, wire)->sort &&
        may_follow(graph, wire, shown->wire))
      g_ptr_array_add(search.alive, (void *)shown);
  }
  return search;
}

static bool refines(Comparison *comparison, const Search *search, WireId candidate) {
  Question *question = &search->window->question;
  question_compare(question, term_not(question->pool, search->applies), FALSE_TERM, &search->root->value,
                   &window_show(search->window, candidate)->value, 1);
  window_aim(search->window, search->root->wire, candidate);
  unsigned undecided = comparison->lemmas->undecided;
  if (prove_lemma(comparison->lemmas, search->window, question->fails, comparison->effort))
    return true;
  bool is_trusted = search->is_hopeful && comparison->lemmas->undecided > undecided;
  comparison->debts += is_trusted;
  return is_trusted;
}

static WireId search_at(const Candidates *candidates, WireId wire, Depth depth, Evidence evidence, WireId near) {
  Comparison *comparison = candidates->comparison;
  Graph *graph = comparison->graph;
  g_autoptr(Arena) arena = arena_new();
  Search search = start_search(candidates, arena, wire, depth, near);
  Sort sort = wire_at(graph, wire)->sort;
  for (guint i = search.alive->len; evidence == NEW_CANDIDATE && i-- > 0;)
    if (wire_is_taken(wire_at(graph, ((const Shown *)search.alive->pdata[i])->wire)))
      g_ptr_array_remove_index_fast(search.alive, i);
  if (evidence == NEW_CANDIDATE && search.alive->len == 0)
    return 0;
  sample(&search);
  bool is_tested = search.defined_samples >= ENOUGH_SAMPLES;
  if (!is_tested && evidence != ANY_CANDIDATE)
    return 0;
  if (search.defined_samples == 0 && refines(comparison, &search, wire_poison(graph, sort)))
    return wire_poison(graph, sort);
  search.is_hopeful = comparison->is_hopeful && is_tested && search.varies && evidence != NEW_CANDIDATE;
  g_ptr_array_sort_with_data(search.alive, compare_candidates, graph);
  for (guint i = 0; i < MIN(search.alive->len, MOST_ATTEMPTS); i++)
    if (refines(comparison, &search, ((const Shown *)search.alive->pdata[i])->wire))
      return ((const Shown *)search.alive->pdata[i])->wire;
  bool is_constant = search.defined_samples > 0 && !search.varies && evidence != NEW_CANDIDATE;
  WireId constant = is_constant ? wire_constant(graph, sort, search.value) : 0;
  return constant && refines(comparison, &search, constant) ? constant : 0;
}

WireId search_image(Candidates *candidates, WireId wire, WireId near) {
  WireId image = 0;
  for (size_t i = 0; i < G_N_ELEMENTS(STEPS) && !image; i++)
    image = search_at(candidates, wire, STEPS[i].depth, STEPS[i].evidence, near);
  return image;
}
