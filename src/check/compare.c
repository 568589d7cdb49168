// Decides one pair of functions, in stages from the cheapest to the dearest.
#include "check/compare.h"

#include "check/header.h"
#include "check/refute.h"
#include "prove/picks.h"
#include "prove/teach.h"

enum { SMALL_QUESTION = 4000 }; // terms

// The work at one width of `index`.
typedef struct {
  uint32_t index_width;
  Comparison comparison;
  Refutation *refutation;
  Judgement judgement;
  bool is_settled;
  bool needs_only_debts; // the last hopeful comparison met every obligation
} Trial;

typedef struct {
  Arena *arena;
  const FunctionPair *pair;
  Lemmas *lemmas;
  FILE *out;
  Trial trials[2];
  unsigned trial_count;
  char *proof_line; // the last line that was published, if it is a proof
} Decision;

static unsigned gravity(const Trial *trial) {
  static const unsigned GRAVITIES[] = {
      [VERDICT_PROVED] = 0, [VERDICT_UNKNOWN] = 1, [VERDICT_UNSUPPORTED] = 2, [VERDICT_UNSOUND] = 4};
  return trial->judgement.verdict == VERDICT_UNKNOWN && trial->judgement.explanation_count
             ? 3
             : GRAVITIES[trial->judgement.verdict];
}

static void publish(Decision *decision) {
  const Trial *first = decision->trials, *last = first + decision->trial_count - 1;
  const Trial *worst = gravity(last) > gravity(first) ? last : first, *other = worst == first ? last : first;
  Judgement judgement = worst->judgement;
  judgement.has_index = first->comparison.layouts && first->comparison.layouts->met_index;
  if (judgement.verdict == VERDICT_PROVED)
    judgement.method = methods_text(decision->arena, decision->lemmas->methods);
  if (judgement.reason && other != worst && other->judgement.verdict == VERDICT_PROVED)
    judgement.reason = arena_printf(decision->arena, "with index at %u bits, %s; it is proved with --index-width %u",
                                    worst->index_width, judgement.reason, other->index_width);
  if (solver_dump_error(decision->lemmas->solver))
    judgement = (Judgement){.verdict = VERDICT_ERROR, .reason = solver_dump_error(decision->lemmas->solver)};
  g_autofree char *line = judgement_to_line(&judgement);
  (void)fprintf(decision->out, "%s\n", line);
  (void)fflush(decision->out);
  g_free(decision->proof_line);
  decision->proof_line = judgement.verdict == VERDICT_PROVED ? g_steal_pointer(&line) : NULL;
}

static void settle(Trial *trial, Verdict verdict, const char *reason) {
  trial->judgement = (Judgement){.verdict = verdict, .reason = reason};
  trial->is_settled = true;
}

static void settle_as_proved(const Decision *decision, Trial *trial) {
  if (function_attributes_agree(decision->arena, decision->pair))
    settle(trial, VERDICT_PROVED, NULL);
  else
    settle(trial, VERDICT_UNSUPPORTED, "the bodies agree, but the attributes of the two functions differ");
}

const char *flatten_both(const FunctionPair *pair, Comparison *comparison) {
  layouts_survey(comparison->layouts, pair->before);
  layouts_survey(comparison->layouts, pair->after);
  if (strcmp(argument_bits(comparison->layouts, pair->before), argument_bits(comparison->layouts, pair->after)) != 0)
    return "the two sides take arguments of different types";
  comparison->arguments = argument_wires(comparison->graph, comparison->layouts, pair->before);
  comparison->target = flatten_function(comparison->graph, comparison->layouts, pair->after, comparison->arguments);
  comparison->graph->target_end = wire_count(comparison->graph);
  comparison->source = flatten_function(comparison->graph, comparison->layouts, pair->before, comparison->arguments);
  const Side *side = comparison->source->unsupported ? comparison->source : comparison->target;
  if (side->unsupported)
    return arena_printf(comparison->arena, "%s of the %s %s",
                        describe_op(comparison->arena, side, side->unsupported_op),
                        side == comparison->source ? "source" : "target", side->unsupported);
  return strcmp(comparison->source->shape, comparison->target->shape) != 0 ? describe_other_loops(comparison) : NULL;
}

// Takes the obligations that it proves off the open list. It stops at one that it cannot prove, unless `goes_on`.
static void prove_apart(const Decision *decision, Trial *trial, Reach reach, bool goes_on) {
  Comparison *comparison = &trial->comparison;
  guint kept = 0;
  for (guint i = 0; i < comparison->open->len; i++) {
    Obligation obligation = *obligation_at(comparison->open, i);
    g_autoptr(Arena) arena = arena_new();
    Window *window = window_new(arena, comparison->graph, reach);
    if ((kept > 0 && !goes_on) ||
        !prove_lemma(decision->lemmas, window,
                     breach_term(window->question.pool, find_breach(breaches_new(window), &obligation)),
                     comparison->effort))
      g_array_index(comparison->open, Obligation, kept++) = obligation;
  }
  g_array_set_size(comparison->open, kept);
  if (kept == 0 && comparison->debts == 0)
    settle_as_proved(decision, trial);
}

static void match_sides(Decision *decision, Trial *trial, Effort effort, bool is_hopeful) {
  Arena *arena = decision->arena;
  trial->comparison = (Comparison){.arena = arena,
                                   .lemmas = decision->lemmas,
                                   .effort = effort,
                                   .is_hopeful = is_hopeful,
                                   .graph = graph_new(arena),
                                   .layouts = layouts_new(arena, trial->index_width)};
  const char *reason = flatten_both(decision->pair, &trial->comparison);
  if (!trial->comparison.layouts->met_index && trial->comparison.source)
    decision->trial_count = 1;
  if (reason) {
    settle(trial, VERDICT_UNSUPPORTED, reason);
    return;
  }
  sweep(&trial->comparison);
  list_obligations(&trial->comparison);
  prove_apart(decision, trial, REACH_NEAR, true);
  if (trial->comparison.debts > 0) {
    trial->needs_only_debts = trial->comparison.open->len == 0;
    trial->comparison.open = trial->comparison.obligations;
  }
}

static bool is_small(const Trial *trial) { return trial->refutation->term_count < SMALL_QUESTION; }

static bool show_sure_failure(Trial *trial, const Witness *witness) {
  Inquiry *sure = &trial->refutation->sure;
  const Obligation *obligation = find_breached(trial->refutation, sure, witness);
  if (!obligation || !surely_fails(&sure->prover, &witness->widths, witness->inputs, true))
    return false;
  trial->judgement.explanations[trial->judgement.explanation_count++] =
      explain_breach(trial->refutation, obligation, witness, NULL);
  return true;
}

// Settles the trial if the inputs are sure to fail.
static bool refute_with(Decision *decision, Trial *trial, Bits *inputs) {
  Prover *prover = &trial->refutation->sure.prover;
  const Widths none = {0};
  if (!prover_holds(prover, prover->question->fails, &none, inputs) || !surely_fails(prover, &none, inputs, true))
    return false;
  Outcome found = {.witnesses = {as_witness(prover, 0, &none, inputs)}};
  settle(trial, VERDICT_UNSOUND, NULL);
  trial->judgement.method = prover->finder ? prover->finder : trial->refutation->any.prover.finder;
  show_sure_failure(trial, &found.witnesses[0]);
  publish(decision);
  if (!is_small(trial))
    return true;
  Judgement first = trial->judgement;
  find_better_witnesses(prover, &found);
  trial->judgement.explanation_count = 0;
  for (unsigned i = 0; i < found.witness_count; i++)
    show_sure_failure(trial, &found.witnesses[i]);
  trial->judgement = trial->judgement.explanation_count ? trial->judgement : first;
  return true;
}

static bool refute(Decision *decision, Trial *trial, const Strategy *strategy, Effort effort) {
  Prover *prover = &trial->refutation->sure.prover;
  Query query = {.goal = prover->question->fails, .label = "sure", .effort = effort};
  Answer answer = query.goal == FALSE_TERM ? (Answer){ANSWER_NEVER, NULL} : find_failure(prover, strategy, &query);
  return answer.kind == ANSWER_FOUND && refute_with(decision, trial, answer.inputs);
}

// Inputs on which an obligation fails rule out a proof. What is left is to look for some that surely get there.
static void settle_in_doubt(Decision *decision, Trial *trial, Bits *inputs, bool is_uninterpreted) {
  Inquiry *any = &trial->refutation->any;
  if (refute_with(decision, trial, inputs))
    return;
  Witness witness = is_uninterpreted || !is_small(trial) ? as_witness(&any->prover, 0, &(Widths){0}, inputs)
                                                         : plain_witness(&any->prover, 0, &(Widths){0}, inputs);
  const Obligation *obligation = find_breached(trial->refutation, any, &witness);
  const char *mismatch = describe_mismatch(&trial->comparison, obligation);
  settle(trial, mismatch ? VERDICT_UNSUPPORTED : VERDICT_UNKNOWN, mismatch);
  if (!mismatch)
    trial->judgement.explanations[trial->judgement.explanation_count++] =
        explain_breach(trial->refutation, obligation, &witness, &trial->judgement.reason);
  if (!mismatch && is_uninterpreted)
    trial->judgement.reason = why_undecided(decision->arena, &any->prover);
  publish(decision);
  if (!refute(decision, trial, &CONCRETE_SEARCH, EFFORT_GLANCE))
    refute(decision, trial, &BIT_VECTORS, EFFORT_LOOK);
}

static void ask_whole(Decision *decision, Trial *trial, const Strategy *strategy, Effort effort) {
  Prover *prover = &trial->refutation->any.prover;
  Query query = {.goal = prover->question->fails, .label = "whole", .effort = effort};
  Answer answer = find_failure(prover, strategy, &query);
  if (answer.kind == ANSWER_FOUND || prover->doubt.inputs) {
    settle_in_doubt(decision, trial, answer.kind == ANSWER_FOUND ? answer.inputs : prover->doubt.inputs,
                    answer.kind != ANSWER_FOUND);
  } else if (answer.kind == ANSWER_NEVER && trial->refutation->can_prove) {
    decision->lemmas->methods |= strategy == &LADDER ? prover->methods : METHOD_EVALUATION;
    settle_as_proved(decision, trial);
  } else if (answer.kind == ANSWER_NEVER) {
    trial->judgement.reason =
        "the source must choose to suit the target, which could not be shown for every lane and every turn of a loop";
  } else if (effort == EFFORT_FULL && strategy == &LADDER) {
    trial->judgement.reason = why_undecided(decision->arena, prover);
  }
}

// The stages. Each runs at every width of `index` before the next one starts.

static void match_at_a_glance(Decision *decision, Trial *trial) { match_sides(decision, trial, EFFORT_GLANCE, true); }

static void try_plain_values(Decision *decision, Trial *trial) {
  trial->judgement.reason = "there is neither a proof nor a counterexample";
  trial->refutation = refutation_new(&trial->comparison);
  if (!decision->lemmas->options->bitblast_only)
    ask_whole(decision, trial, &CONCRETE_SEARCH, is_small(trial) ? EFFORT_FULL : EFFORT_GLANCE);
}

static void try_each_obligation(Decision *decision, Trial *trial) {
  if (trial->comparison.debts == 0)
    prove_apart(decision, trial, REACH_WHOLE, false);
}

// The refutation keeps the first comparison. The lemmas that are proved by now cost nothing.
static void match_again(Decision *decision, Trial *trial, Effort effort, bool is_hopeful) {
  Trial again = {.index_width = trial->index_width};
  match_sides(decision, &again, effort, is_hopeful);
  if (!again.is_settled)
    try_each_obligation(decision, &again);
  if (again.is_settled)
    settle(trial, again.judgement.verdict, again.judgement.reason);
  trial->needs_only_debts = is_hopeful ? again.needs_only_debts : trial->needs_only_debts;
}

static void pay_debts(Decision *decision, Trial *trial) {
  if (trial->needs_only_debts)
    match_again(decision, trial, EFFORT_LOOK, true);
}

static void glance_at_whole(Decision *decision, Trial *trial) { ask_whole(decision, trial, &LADDER, EFFORT_GLANCE); }

// A lemma that was taken on trust may be false, or not needed.
static void match_without_hope(Decision *decision, Trial *trial) {
  if (trial->comparison.debts > 0)
    match_again(decision, trial, EFFORT_GLANCE, false);
}

static void match_with_effort(Decision *decision, Trial *trial) {
  if (decision->lemmas->undecided > 0)
    match_again(decision, trial, trial->needs_only_debts ? EFFORT_FULL : EFFORT_LOOK, false);
}

static void solve_whole(Decision *decision, Trial *trial) { ask_whole(decision, trial, &LADDER, EFFORT_FULL); }

char *compare_functions(const FunctionPair *pair, const ProveOptions *options, const char *name, FILE *out) {
  static void (*const STAGES[])(Decision *, Trial *) = {match_at_a_glance, try_plain_values, try_each_obligation,
                                                        pay_debts,         glance_at_whole,  match_without_hope,
                                                        match_with_effort, solve_whole};
  // The worker ends with this function, and its memory with it: taking Z3 down would only cost time.
  Arena *arena = arena_new();
  const Judgement unfinished = {.reason = "the two sides were still being compared"};
  Decision decision = {
      arena,
      pair,
      lemmas_new(arena, options, name),
      out,
      {{.index_width = options->index_width ? options->index_width : WIDE_INDEX, .judgement = unfinished},
       {.index_width = NARROW_INDEX, .judgement = unfinished}},
      options->index_width ? 1 : 2,
      NULL};
  for (size_t stage = 0; stage < G_N_ELEMENTS(STAGES); stage++) {
    for (Trial *trial = decision.trials; trial < decision.trials + decision.trial_count; trial++) {
      if (trial->is_settled)
        continue;
      STAGES[stage](&decision, trial);
      publish(&decision);
      if (trial->judgement.verdict == VERDICT_UNSOUND)
        return decision.proof_line;
    }
  }
  return decision.proof_line;
}
