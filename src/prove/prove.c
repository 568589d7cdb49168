#include "prove/prove.h"

#include "prove/cache.h"
#include "prove/decide.h"
#include "prove/solver.h"
#include "prove/widths.h"
#include "support/workers.h"

// A rule that needs a worker.
typedef struct {
  Outcome *outcome;
  const char *key; // in the cache, or NULL
} Task;

typedef struct {
  GArray *tasks;
  const ProveOptions *options;
} Batch;

const char *prover_version(Arena *arena) { return solver_version(arena); }

static void run_job(size_t index, FILE *out, void *context) {
  const Batch *batch = context;
  const Task *task = &g_array_index(batch->tasks, Task, index);
  clock_t start = clock();
  g_autofree char *final_line = decide_rule(task->outcome->rule, batch->options, out);
  if (final_line && task->key)
    cache_keep(batch->options, task->key, final_line, start);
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
  if (!result->last_line || !outcome_from_line(arena, result->last_line, &outcome))
    outcome.reason = "the search for a counterexample did not finish";
  if (!witnesses_replay(arena, &outcome)) {
    outcome = outcome_new(arena, rule);
    outcome.reason = "a counterexample did not replay, which is a bug in Assay";
  } else if (outcome.verdict == VERDICT_UNKNOWN) {
    outcome.reason = job_reason(arena, result->end, worker_limits(options), outcome.reason);
  }
  outcome.was_stopped = result->end != JOB_FINISHED;
  return outcome;
}

// All that decide_rule reads of a rule in order to prove or refute it. The semantics of its ops are in the terms.
static const char *key_of(Arena *arena, const Rule *rule, const ProveOptions *options) {
  GChecksum *key = cache_key(arena, options, "rule");
  if (!key)
    return NULL;
  checksum_add_number(key, rule->role);
  for (guint i = 0; i < rule->cases->len; i++) {
    checksum_add_number(key, rule_case(rule, i)->alternative);
    question_digest(&rule_case(rule, i)->question, key);
  }
  return g_checksum_get_string(key);
}

static bool recall(Arena *arena, const Task *task, const ProveOptions *options) {
  const char *line = task->key ? cache_find(arena, options, task->key) : NULL;
  return line && outcome_from_line(arena, line, task->outcome) && witnesses_replay(arena, task->outcome);
}

// Sets each outcome that is known already, and lists the others.
static GArray *list_tasks(Arena *arena, const GPtrArray *rules, const ProveOptions *options, Outcome *outcomes) {
  GArray *tasks = arena_array(arena, sizeof(Task));
  for (guint i = 0; i < rules->len; i++) {
    const Rule *rule = rules->pdata[i];
    outcomes[i] = outcome_new(arena, rule);
    if (rule->unsupported) {
      outcomes[i].verdict = VERDICT_UNSUPPORTED;
      outcomes[i].reason = rule->unsupported;
      continue;
    }
    Task task = {&outcomes[i], key_of(arena, rule, options)};
    if (!recall(arena, &task, options))
      g_array_append_val(tasks, task);
  }
  return tasks;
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
  Outcome *outcomes = ARENA_NEW(arena, Outcome, rules->len);
  Batch batch = {list_tasks(arena, rules, options, outcomes), options};
  const JobResult *results = run_jobs(arena, batch.tasks->len, worker_limits(options), run_job, &batch, NULL);
  for (guint i = 0; i < batch.tasks->len; i++) {
    Outcome *outcome = g_array_index(batch.tasks, Task, i).outcome;
    *outcome = receive(arena, outcome->rule, &results[i], options);
    outcome->seconds = results[i].seconds;
  }
  for (guint i = 0; i < rules->len; i++)
    diagnose(arena, &outcomes[i], diagnostics);
  return outcomes;
}
