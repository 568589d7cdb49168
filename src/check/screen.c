#include "check/screen.h"

#include "check/refute.h"
#include "check/symbols.h"
#include "prove/picks.h"
#include "prove/teach.h"

struct Screen {
  Lemmas *lemmas;
};

Screen *screen_new(Arena *arena, const ProveOptions *options) {
  return arena_copy(arena, &(Screen){lemmas_new(arena, options, "screen")}, sizeof(Screen));
}

static bool is_unchanged(const FunctionPair *pair) {
  g_autofree char *before = function_digest(pair->before), *after = function_digest(pair->after);
  return strcmp(before, after) == 0;
}

static Screening search(Comparison *comparison, const FunctionPair *pair, Judgement *judgement) {
  Refutation *refutation = refutation_new(comparison);
  Prover *prover = &refutation->sure.prover;
  prover->only_proves = prover->is_hasty = true; // which keeps the solver's part to a glance
  prover->likes_sparse = true;
  Query query = {.goal = prover->question->fails, .label = "screen", .effort = EFFORT_GLANCE};
  Answer answer = find_failure(prover, &CONCRETE_SEARCH, &query);
  if (answer.kind != ANSWER_FOUND || !surely_fails(prover, &query.widths, answer.inputs, true))
    return first_unpaired(comparison) ? SCREENED_UNSUPPORTED : SCREENED_UNREFUTED;
  Witness witness = as_witness(prover, 0, &query.widths, answer.inputs);
  const Obligation *obligation = find_breached(refutation, &refutation->sure, &witness);
  if (obligation && judgement)
    *judgement = (Judgement){.pair = *pair,
                             .verdict = VERDICT_UNSOUND,
                             .method = CONCRETE_SEARCH.name,
                             .has_index = comparison->layouts->met_index,
                             .explanations = {explain_breach(refutation, obligation, &witness, NULL)},
                             .explanation_count = 1};
  return obligation ? SCREENED_UNSOUND : SCREENED_UNREFUTED;
}

Screening screen_function(Screen *screen, const FunctionPair *pair, Judgement *judgement) {
  if (!pair->before || !pair->after)
    return SCREENED_UNSUPPORTED;
  if (is_unchanged(pair))
    return SCREENED_UNCHANGED;
  g_autoptr(Arena) scratch = arena_new();
  Arena *arena = judgement ? screen->lemmas->arena : scratch;
  Comparison comparison = {.arena = arena,
                           .lemmas = screen->lemmas,
                           .only_refutes = true,
                           .graph = graph_new(arena),
                           .layouts = layouts_new(arena, screen->lemmas->options->index_width)};
  if (flatten_both(pair, &comparison))
    return SCREENED_UNSUPPORTED;
  sweep(&comparison);
  list_obligations(&comparison);
  return comparison.open->len == 0 ? SCREENED_UNREFUTED : search(&comparison, pair, judgement);
}
