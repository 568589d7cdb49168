#include "check/compare.h"
#include "check/symbols.h"

typedef struct {
  GPtrArray *changed; // of Judgement
  const ProveOptions *options;
} Batch;

static void run_job(size_t index, FILE *out, void *context) {
  const Batch *batch = context;
  const FunctionPair *pair = &((const Judgement *)batch->changed->pdata[index])->pair;
  g_autofree char *name = g_strdup_printf("%zu.%.100s", index + 1, pair->before->name);
  compare_functions(pair, batch->options, g_strcanon(name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "._-", '_'), out);
}

static void receive(Arena *arena, const JobResult *result, const ProveOptions *options, Judgement *judgement) {
  judgement->seconds = result->seconds;
  if (!result->last_line || !judgement_from_line(arena, result->last_line, judgement))
    judgement->reason = "the two sides were still being compared";
  if (judgement->verdict == VERDICT_UNKNOWN && judgement->explanation_count == 0)
    judgement->reason = job_reason(arena, result->end, worker_limits(options), judgement->reason);
}

const Judgement *check_functions(Arena *arena, const GArray *pairs, const ProveOptions *options,
                                 JobProgress *progress) {
  Judgement *judgements = ARENA_NEW(arena, Judgement, pairs->len);
  Batch batch = {arena_pointer_array(arena), options};
  for (guint i = 0; i < pairs->len; i++) {
    Judgement *judgement = &judgements[i];
    judgement->pair = g_array_index(pairs, FunctionPair, i);
    if (!judgement->pair.before || !judgement->pair.after) {
      judgement->verdict = VERDICT_UNSUPPORTED;
      judgement->reason = judgement->pair.before ? "it is missing from the target, or has no body there"
                                                 : "it is missing from the source, or has no body there";
    } else if (function_is_unchanged(&judgement->pair)) {
      judgement->verdict = VERDICT_PROVED;
      judgement->is_unchanged = true;
    } else {
      g_ptr_array_add(batch.changed, judgement);
    }
  }
  const JobResult *results = run_jobs(arena, batch.changed->len, worker_limits(options), run_job, &batch, progress);
  for (guint i = 0; i < batch.changed->len; i++)
    receive(arena, &results[i], options, batch.changed->pdata[i]);
  return judgements;
}
