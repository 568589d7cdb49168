#include "check/refute.h"

#include "check/header.h"

// For the twins of the function's own frame on one side.
typedef struct {
  GPtrArray *twins;
  GArray *clear; // of TermId: each of the first so many that has run is known to go on
  GHashTable *places;
} Way;

static TermId does_nothing(Window *window, const Twin *twin) {
  TermId is_skipped = term_not(window->question.pool, window_may_hold(window, twin->guard));
  return term_or(window->question.pool, is_skipped, window_holds(window, twin->is_idle));
}

// UB that has left a loop is new only if the loop does not run: MLIR may know that it does. Of an op that is not even
// declared, nobody can know that.
static TermId no_known_region_runs(Window *window, const Side *source) {
  const Module *module = source->function->module;
  TermId none = TRUE_TERM;
  for (guint i = 0; i < source->twins->len; i++) {
    const Twin *twin = side_twin(source, i);
    bool has_ub = false;
    for (guint j = i; j < source->twins->len && (j == i || side_twin(source, j)->frame->parent) && !twin->frame->parent;
         j++)
      for (guint k = 0; k < side_twin(source, j)->frames->len; k++)
        has_ub |= ((const Frame *)side_twin(source, j)->frames->pdata[k])->hazards->len > 0;
    if (has_ub && op_def(module, op_at(module, twin->op)))
      none = term_and(window->question.pool, none, does_nothing(window, twin));
  }
  return none;
}

static Way find_way(Window *window, const Side *side) {
  Way way = {arena_pointer_array(window->arena), arena_array(window->arena, sizeof(TermId)),
             arena_pointer_table(window->arena)};
  TermId clear = TRUE_TERM;
  g_array_append_val(way.clear, clear);
  for (guint i = 0; i < side->twins->len; i++) {
    const Twin *twin = side_twin(side, i);
    if (twin->frame->parent)
      continue;
    g_hash_table_insert(way.places, (void *)twin, GUINT_TO_POINTER(way.twins->len));
    g_ptr_array_add(way.twins, (void *)twin);
    if (!twin->goes_on && twin->kind != TWIN_EXIT)
      clear = term_and(window->question.pool, clear, does_nothing(window, twin));
    g_array_append_val(way.clear, clear);
  }
  return way;
}

static TermId is_clear_to_twin(const Way *way, const Twin *twin) {
  return g_array_index(way->clear, TermId, GPOINTER_TO_UINT(g_hash_table_lookup(way->places, twin)));
}

static TermId is_clear_to_hazard(const Way *way, guint hazard) {
  guint count = 0;
  while (count < way->twins->len && ((const Twin *)way->twins->pdata[count])->hazards_before <= hazard)
    count++;
  return g_array_index(way->clear, TermId, count);
}

static bool has_operand(const Graph *graph, const Twin *twin, WireId wire) {
  for (guint i = 0; i < twin->operands->len; i++)
    if (wire_image(graph, twin_operand(twin, i)->wire) == wire)
      return true;
  return false;
}

static bool has_same_operands(const Graph *graph, const Twin *source, const Twin *target) {
  bool same = strcmp(source->signature, target->signature) == 0 && source->operands->len == target->operands->len;
  for (guint i = 0; same && i < source->operands->len; i++)
    same = wire_image(graph, twin_operand(source, i)->wire) == twin_operand(target, i)->wire;
  return same;
}

// Whether another operand surely makes for another run. It may not where the op has no effects or hands it to a loop,
// where the operands of a commutative op have changed places, or where two ops that are independent have.
static bool shows_operand(const Comparison *comparison, const Obligation *obligation) {
  const Twin *twin = obligation->twin;
  const Module *module = comparison->source->function->module;
  const Op *op = op_at(module, twin->op);
  if (twin->kind != TWIN_ORDERED || twin->frames->len > 0 || op_detail(module, op)->successor_count > 0)
    return twin->kind == TWIN_EXIT && !twin->target;
  for (guint i = 0; i < comparison->target->twins->len; i++) {
    const Twin *other = side_twin(comparison->target, i);
    if (other->partner && !has_same_operands(comparison->graph, other->partner, other) &&
        has_same_operands(comparison->graph, twin, other))
      return false;
  }
  return op->result_count == 0 || !has_operand(comparison->graph, twin, obligation->target) ||
         !has_operand(comparison->graph, twin->partner, wire_image(comparison->graph, obligation->source));
}

static TermId is_reached(Refutation *refutation, const Way *ways, const Obligation *obligation) {
  TermPool *pool = refutation->window->question.pool;
  const Twin *twin = obligation->twin;
  if (obligation->frame->parent)
    return FALSE_TERM;
  if (!twin)
    return is_clear_to_hazard(&ways[1], obligation->index);
  if (obligation->duty != DUTY_OPERAND || !shows_operand(refutation->comparison, obligation))
    return FALSE_TERM;
  TermId both_run = window_holds(refutation->window, twin->partner->guard);
  return term_and(pool, both_run,
                  term_and(pool, is_clear_to_twin(&ways[0], twin), is_clear_to_twin(&ways[1], twin->partner)));
}

// Every dynamic size is 1, and the arguments keep what the function's header promises of them.
static TermId arguments_are_real(Refutation *refutation) {
  const Comparison *comparison = refutation->comparison;
  const Function *function = comparison->source->function;
  TermPool *pool = refutation->window->question.pool;
  Promises promises = function_promises(comparison->arena, function);
  TermId real = promises.narrows_values ? FALSE_TERM : TRUE_TERM;
  for (guint i = 0; i < comparison->arguments->len; i++) {
    Symbolic value = window_show(refutation->window, wire_in(comparison->arguments, i))->value;
    if (wire_at(comparison->graph, wire_in(comparison->arguments, i))->is_defined)
      real = term_and(pool, real, term_equal(pool, value.bits, term_number(pool, TOKEN_SORT, 1)));
    else if (promises.has_no_poison)
      real = term_and(pool, real, term_not(pool, value.poison));
  }
  return real;
}

static void find_breaches(Refutation *refutation) {
  const Comparison *comparison = refutation->comparison;
  Window *window = refutation->window = window_new(comparison->arena, comparison->graph, REACH_EXACT);
  TermPool *pool = window->question.pool;
  Breaches *breaches = breaches_new(window);
  TermId real = arguments_are_real(refutation);
  const Way ways[] = {find_way(window, comparison->source), find_way(window, comparison->target)};
  TermId stays_out = no_known_region_runs(window, comparison->source);
  // An op that the pass dropped may have been a promise that there is no such UB.
  bool pairs_up = !first_unpaired(comparison);
  refutation->any.breaches = ARENA_NEW(comparison->arena, Breach, refutation->obligations->len);
  refutation->sure.breaches = ARENA_NEW(comparison->arena, Breach, refutation->obligations->len);
  for (guint i = 0; i < refutation->obligations->len; i++) {
    const Obligation *obligation = obligation_at(refutation->obligations, i);
    bool is_return = obligation->twin && obligation->twin->kind == TWIN_EXIT;
    refutation->any.breaches[i] = find_breach(breaches, obligation);
    TermId reached =
        pairs_up || is_return ? term_and(pool, real, is_reached(refutation, ways, obligation)) : FALSE_TERM;
    reached = obligation->duty == DUTY_NO_UB ? term_and(pool, reached, stays_out) : reached;
    for (FailureKind kind = 0; kind < FAILURE_KINDS; kind++)
      refutation->sure.breaches[i].by[kind] = term_and(pool, reached, refutation->any.breaches[i].by[kind]);
  }
}

static void open_inquiry(Refutation *refutation, Inquiry *inquiry) {
  Question *question = &inquiry->question;
  *question = refutation->window->question;
  Breach all = {0};
  for (guint i = 0; i < refutation->obligations->len; i++)
    for (FailureKind kind = 0; kind < FAILURE_KINDS; kind++)
      all.by[kind] = term_or(question->pool, all.by[kind], inquiry->breaches[i].by[kind]);
  question->fails = breach_term(question->pool, all);
  TermId finishes = term_not(question->pool, all.by[FAILURE_UB]);
  for (FailureKind kind = 0; kind < FAILURE_KINDS; kind++)
    question->fails_by[kind] = term_and(question->pool, all.by[kind], kind == FAILURE_UB ? TRUE_TERM : finishes);
  inquiry->prover = lemma_prover(refutation->comparison->lemmas, refutation->comparison->arena, question);
}

// A pick is made once for each run of its frame and once for each lane, so it may follow only what varies no faster.
static bool picks_see_all(const Refutation *refutation) {
  const Window *window = refutation->window;
  LaneClass lanes = 0;
  for (guint i = 0; i < refutation->obligations->len; i++)
    if (obligation_at(refutation->obligations, i)->frame->parent)
      return false;
  for (guint i = 0; i < window->shown->len; i++) {
    LaneClass own = wire_at(window->graph, ((const Shown *)window->shown->pdata[i])->wire)->lanes;
    if (own && lanes && own != lanes)
      return false;
    lanes = own ? own : lanes;
  }
  for (guint i = 0; i < window->shown->len; i++) {
    const Shown *shown = window->shown->pdata[i];
    if (window_picks(window, shown) && wire_at(window->graph, shown->wire)->lanes != lanes)
      return false;
  }
  return true;
}

Refutation *refutation_new(Comparison *comparison) {
  Refutation *refutation = ARENA_NEW(comparison->arena, Refutation, 1);
  *refutation =
      (Refutation){.comparison = comparison, .obligations = g_array_copy(comparison->open), .can_prove = true};
  arena_adopt(comparison->arena, refutation->obligations, (GDestroyNotify)g_array_unref);
  find_breaches(refutation);
  window_add_hints(refutation->window);
  // The obligations that are met may rest on other picks, so then all are asked at once.
  if (refutation->window->question.hints) {
    refutation->obligations = comparison->obligations;
    find_breaches(refutation);
    window_add_hints(refutation->window);
    refutation->can_prove = picks_see_all(refutation);
  }
  open_inquiry(refutation, &refutation->any);
  open_inquiry(refutation, &refutation->sure);
  refutation->term_count = term_pool_count(refutation->window->question.pool);
  return refutation;
}

const Obligation *find_breached(const Refutation *refutation, Inquiry *inquiry, const Witness *witness) {
  TermId last = (TermId)term_pool_count(inquiry->question.pool) - 1;
  const Bits *values = prover_evaluate(&inquiry->prover, last, &witness->widths, witness->inputs);
  for (guint i = 0; i < refutation->obligations->len; i++) {
    if (values[inquiry->breaches[i].by[witness->kind]].word)
      return obligation_at(refutation->obligations, i);
  }
  return NULL;
}
