#include "check/compare.h"
#include "check/symbols.h"
#include "prove/cache.h"

// A function that needs a worker.
typedef struct {
  Judgement *judgement;
  const char *key; // in the cache, or NULL
} Task;

typedef struct {
  GArray *tasks;
  const ProveOptions *options;
} Batch;

static void run_job(size_t index, FILE *out, void *context) {
  const Batch *batch = context;
  const Task *task = &g_array_index(batch->tasks, Task, index);
  const FunctionPair *pair = &task->judgement->pair;
  g_autofree char *name = g_strdup_printf("%zu.%.100s", index + 1, pair->before->name);
  g_strcanon(name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "._-", '_');
  clock_t start = clock();
  g_autofree char *proof_line = compare_functions(pair, batch->options, name, out);
  if (proof_line && task->key)
    cache_keep(batch->options, task->key, proof_line, start);
}

static void receive(Arena *arena, const JobResult *result, const ProveOptions *options, Judgement *judgement) {
  judgement->seconds = result->seconds;
  if (!result->last_line || !judgement_from_line(arena, result->last_line, judgement))
    judgement->reason = "the two sides were still being compared";
  if (judgement->verdict == VERDICT_UNKNOWN && judgement->explanation_count == 0)
    judgement->reason = job_reason(arena, result->end, worker_limits(options), judgement->reason);
}

// Only proofs are kept. A counterexample comes from its worker as words, which could not be replayed.
static void settle_or_list(Arena *arena, Judgement *judgement, const Batch *batch) {
  g_autofree char *before = function_digest(judgement->pair.before), *after = function_digest(judgement->pair.after);
  if (strcmp(before, after) == 0) {
    judgement->verdict = VERDICT_PROVED;
    judgement->is_unchanged = true;
    return;
  }
  Task task = {judgement, NULL};
  GChecksum *key = cache_key(arena, batch->options, "function");
  if (key) {
    checksum_add_text(key, judgement->pair.before->module->semantics->digest);
    checksum_add_text(key, before);
    checksum_add_text(key, after);
    task.key = g_checksum_get_string(key);
  }
  const char *line = task.key ? cache_find(arena, batch->options, task.key) : NULL;
  if (!line || !judgement_from_line(arena, line, judgement))
    g_array_append_val(batch->tasks, task);
}

const Judgement *check_functions(Arena *arena, const GArray *pairs, const ProveOptions *options,
                                 JobProgress *progress) {
  Judgement *judgements = ARENA_NEW(arena, Judgement, pairs->len);
  Batch batch = {arena_array(arena, sizeof(Task)), options};
  for (guint i = 0; i < pairs->len; i++) {
    Judgement *judgement = &judgements[i];
    judgement->pair = g_array_index(pairs, FunctionPair, i);
    if (judgement->pair.before && judgement->pair.after) {
      settle_or_list(arena, judgement, &batch);
    } else {
      judgement->verdict = VERDICT_UNSUPPORTED;
      judgement->reason = judgement->pair.before ? "it is missing from the target, or has no body there"
                                                 : "it is missing from the source, or has no body there";
    }
  }
  const JobResult *results = run_jobs(arena, batch.tasks->len, worker_limits(options), run_job, &batch, progress);
  for (guint i = 0; i < batch.tasks->len; i++)
    receive(arena, &results[i], options, g_array_index(batch.tasks, Task, i).judgement);
  return judgements;
}
