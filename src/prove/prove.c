#include "prove/prove.h"

#include "prove/decide.h"
#include "prove/solver.h"
#include "prove/widths.h"
#include "support/workers.h"

typedef struct {
  const GPtrArray *rules;
  const ProveOptions *options;
} Batch;

const char *prover_version(Arena *arena) { return solver_version(arena); }

static void run_job(size_t index, FILE *out, void *context) {
  const Batch *batch = context;
  const Rule *rule = batch->rules->pdata[index];
  if (!rule->unsupported)
    decide_rule(rule, batch->options, out);
}

static bool witnesses_replay(Arena *arena, const Outcome *outcome) {
  for (unsigned i = 0; i < outcome->witness_count; i++) {
    const Witness *witness = &outcome->witnesses[i];
    const Question *question = &rule_case(outcome->rule, witness->case_index)->question;
    Prover prover = prover_new(arena, question, NULL, NULL, NULL);
    if (!prover_holds(&prover, question->fails_by[witness->kind], &witness->widths, witness->inputs))
      return false;
  }
  return outcome->witness_count > 0 || outcome->verdict != VERDICT_UNSOUND;
}

static Outcome receive(Arena *arena, const Rule *rule, const JobResult *result, const ProveOptions *options) {
  Outcome outcome = outcome_new(arena, rule);
  if (rule->unsupported) {
    outcome.verdict = VERDICT_UNSUPPORTED;
    outcome.reason = rule->unsupported;
    return outcome;
  }
  if (!result->last_line || !outcome_from_line(arena, result->last_line, &outcome))
    outcome.reason = "the search for a counterexample did not finish";
  if (!witnesses_replay(arena, &outcome)) {
    outcome = outcome_new(arena, rule);
    outcome.reason = "a counterexample did not replay, which is a bug in Assay";
  } else if (outcome.verdict == VERDICT_UNKNOWN && result->end == JOB_TIMED_OUT) {
    outcome.reason = arena_printf(arena, "timeout after %g s: %s", options->timeout, outcome.reason);
  } else if (outcome.verdict == VERDICT_UNKNOWN && result->end == JOB_CRASHED) {
    outcome.reason = arena_printf(arena, "the prover's process died: %s", outcome.reason);
  }
  return outcome;
}

static void diagnose(Arena *arena, const Outcome *outcome, Diagnostics *diagnostics) {
  const Rule *rule = outcome->rule;
  if (outcome->verdict == VERDICT_ERROR) {
    const Pattern *pattern = rule_case(rule, 0)->pattern;
    bool at_condition = outcome->blames_condition && pattern->condition != NO_NODE;
    diagnose_error(diagnostics, at_condition ? pattern->nodes[pattern->condition].span : rule->span, "in '%s', %s",
                   rule->name, outcome->reason);
  } else if (outcome->verdict == VERDICT_PROVED && outcome->witness_count > 0) {
    const Witness *witness = &outcome->witnesses[0];
    diagnose_warning(diagnostics, rule->span, "'%s' is wrong at %s, outside the scope in which it is proved",
                     rule->name, widths_text(arena, &rule_case(rule, witness->case_index)->question, &witness->widths));
  }
}

const Outcome *prove_rules(Arena *arena, const GPtrArray *rules, const ProveOptions *options,
                           Diagnostics *diagnostics) {
  Batch batch = {rules, options};
  const JobResult *results = run_jobs(arena, rules->len, options->jobs, options->timeout, run_job, &batch, NULL);
  Outcome *outcomes = ARENA_NEW(arena, Outcome, rules->len);
  for (guint i = 0; i < rules->len; i++) {
    outcomes[i] = receive(arena, rules->pdata[i], &results[i], options);
    diagnose(arena, &outcomes[i], diagnostics);
  }
  return outcomes;
}
