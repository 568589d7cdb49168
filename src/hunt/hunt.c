#include "hunt/causes.h"
#include "hunt/exhibit.h"
#include "hunt/generate.h"
#include "hunt/listing.h"
#include "hunt/seeds.h"
#include "hunt/shrink.h"

enum {
  BATCH = 2000,        // functions for each start of the tool
  WIDEST_ROUND = 16,   // batches
  SURVEY_DRAWS = 8,    // for each op
  SHRUNK_AT_ONCE = 48, // failures, before the others are compared with what they came to
  SHRUNK_TOGETHER = 12,
  DRAW_ATTEMPTS = 50,
  RUNS_IN_A_JOB = 16, // how many timeouts of the tool a worker may outlast
};

typedef struct {
  const Hunt *hunt;
  Bench bench;
  GArray *words, *seeds, *specimens;
  HuntTally tally;
  size_t batches;       // so far
  size_t round_size;    // functions
  bool is_surveying;    // the round has each op alone, to learn which the passes care for
  GPtrArray *to_shrink; // for each job, a GArray of Trial
} Hunter;

// A worker answers with the bytes of an array. Pointers in it are the parent's too.
static void send_array(const GArray *array, FILE *out) {
  g_autofree char *line =
      g_base64_encode((void *)array->data, (size_t)array->len * g_array_get_element_size((GArray *)array));
  (void)fprintf(out, "%s\n", line);
}

static Trial *receive_trials(Arena *arena, const JobResult *result, size_t *count) {
  gsize size = 0;
  Trial *trials = arena_adopt(arena, g_base64_decode(result->last_line ? result->last_line : "", &size), g_free);
  *count = size / sizeof(Trial);
  return trials;
}

static const JobResult *run_workers(Arena *arena, Hunter *hunter, size_t count, JobFunction *function) {
  JobLimits limits = worker_limits(hunter->hunt->options);
  limits.seconds = RUNS_IN_A_JOB * hunter->hunt->tool->timeout + BATCH * limits.seconds / 100;
  return run_jobs(arena, count, limits, function, hunter, NULL);
}

static Runner runner_new(Arena *arena, const Hunter *hunter) {
  return (Runner){.hunt = hunter->hunt, .screen = screen_new(arena, hunter->hunt->options)};
}

// Faults come in families, so some of the functions are neighbours of those that have failed. Those of a single op are
// drawn often enough as it is, and those of a crash would be dear.
static bool has_family(const Specimen *failure) {
  return failure->fate == FATE_MISCOMPILED && sketch_count(&failure->sketch, SKETCH_OP) > 1;
}

static bool draw_sketch(const Hunter *hunter, Generator *generator, size_t number, Sketch *sketch) {
  if (hunter->is_surveying)
    return generate_sketch(generator, g_array_index(hunter->words, Word, number % hunter->words->len).def, sketch);
  const GArray *specimens = hunter->specimens;
  const Specimen *failure =
      specimens->len > 0 ? &g_array_index(specimens, Specimen, draw_below(generator, specimens->len)) : NULL;
  if (hunter->seeds->len > 0 && draw_chance(generator, 60))
    *sketch = g_array_index(hunter->seeds, Sketch, draw_below(generator, hunter->seeds->len));
  else if (failure && has_family(failure) && draw_chance(generator, 30))
    *sketch = failure->sketch;
  else
    return generate_sketch(generator, NULL, sketch);
  return vary_sketch(generator, sketch);
}

static void run_batch(size_t job, FILE *out, void *context) {
  const Hunter *hunter = context;
  if (g_get_monotonic_time() >= hunter->hunt->deadline)
    return;
  g_autoptr(Arena) arena = arena_new();
  const guint32 seed[] = {hunter->hunt->seed, (guint32)(hunter->batches + job)};
  g_autoptr(GRand) random = g_rand_new_with_seed_array(seed, G_N_ELEMENTS(seed));
  Generator generator = {.bench = &hunter->bench, .words = hunter->words, .random = random};
  GArray *trials = arena_array(arena, sizeof(Trial));
  for (size_t number = job * BATCH; number < MIN(hunter->round_size, (job + 1) * BATCH); number++) {
    Trial trial = {.owner = (unsigned)(number % hunter->words->len)};
    for (unsigned attempt = 0; attempt < DRAW_ATTEMPTS; attempt++) {
      if (!draw_sketch(hunter, &generator, number, &trial.sketch))
        continue;
      // To find a crash in a batch takes many runs, so a known one is not sent again.
      trial.fate = find_specimen(hunter->specimens, &trial.sketch, FATE_CRASHED) ? FATE_CRASHED : FATE_UNTRIED;
      g_array_append_val(trials, trial);
      break;
    }
  }
  Runner runner = runner_new(arena, hunter);
  run_trials(&runner, (void *)trials->data, trials->len);
  send_array(trials, out);
}

static void run_shrinker(size_t job, FILE *out, void *context) {
  const Hunter *hunter = context;
  g_autoptr(Arena) arena = arena_new();
  const GArray *failures = hunter->to_shrink->pdata[job];
  send_array(failures, out);
  (void)fflush(out);
  shrink_failures(&hunter->bench, runner_new(arena, hunter), (void *)failures->data, failures->len);
  send_array(failures, out);
}

// False if no specimen accounts for it.
static bool account_for(const Hunter *hunter, const Trial *failure) {
  Specimen *specimen = find_specimen(hunter->specimens, &failure->sketch, failure->fate);
  if (specimen)
    specimen->count++;
  return specimen;
}

// Deals some failures of different shapes out to the jobs, and gives back those that must wait.
static GArray *deal_failures(Arena *arena, Hunter *hunter, const GArray *failures) {
  GArray *waiting = arena_array(arena, sizeof(Trial)), *job = NULL;
  GHashTable *shapes = arena_string_table(arena);
  hunter->to_shrink = arena_pointer_array(arena);
  for (guint i = 0; i < failures->len; i++) {
    const Trial *failure = &g_array_index(failures, Trial, i);
    if (account_for(hunter, failure))
      continue;
    // Each crash costs runs of its own, so one of them is shrunk at a time.
    const char *shape = failure->fate == FATE_CRASHED ? "" : sketch_shape(arena, &failure->sketch);
    if (g_hash_table_size(shapes) == SHRUNK_AT_ONCE || !g_hash_table_add(shapes, (void *)shape)) {
      g_array_append_vals(waiting, failure, 1);
      continue;
    }
    if (!job || job->len == SHRUNK_TOGETHER || g_array_index(job, Trial, 0).fate != failure->fate)
      g_ptr_array_add(hunter->to_shrink, job = arena_array(arena, sizeof(Trial)));
    g_array_append_vals(job, failure, 1);
  }
  return waiting;
}

static int compare_sizes(const void *first, const void *second) {
  return (int)((const Trial *)first)->sketch.count - (int)((const Trial *)second)->sketch.count;
}

static void shrink_all(Arena *arena, Hunter *hunter, GArray *failures) {
  g_array_sort(failures, compare_sizes);
  while (failures->len > 0) {
    failures = deal_failures(arena, hunter, failures);
    const JobResult *results = run_workers(arena, hunter, hunter->to_shrink->len, run_shrinker);
    for (size_t job = 0, count = 0; job < hunter->to_shrink->len; job++) {
      const Trial *shrunk = receive_trials(arena, &results[job], &count);
      for (const Trial *failure = shrunk; failure < shrunk + count; failure++)
        if (!account_for(hunter, failure))
          g_array_append_vals(hunter->specimens, &(Specimen){failure->sketch, failure->fate, 1}, 1);
    }
  }
}

static void count_trial(Hunter *hunter, const Trial *trial) {
  hunter->tally.functions++;
  hunter->tally.by_fate[trial->fate]++;
  if (!hunter->is_surveying)
    return;
  Word *word = &g_array_index(hunter->words, Word, trial->owner);
  word->refused += trial->fate == FATE_REFUSED;
  word->taken += trial->fate != FATE_REFUSED;
  word->changed += trial->fate != FATE_REFUSED && trial->fate != FATE_UNCHANGED;
}

static void run_round(Hunter *hunter, size_t size) {
  g_autoptr(Arena) arena = arena_new();
  size_t batches = (size + BATCH - 1) / BATCH;
  hunter->round_size = size;
  const JobResult *results = run_workers(arena, hunter, batches, run_batch);
  hunter->batches += batches;
  GArray *failures = arena_array(arena, sizeof(Trial));
  for (size_t job = 0, count = 0; job < batches; job++) {
    const Trial *trials = receive_trials(arena, &results[job], &count);
    for (const Trial *trial = trials; trial < trials + count; trial++) {
      count_trial(hunter, trial);
      if (trial->fate == FATE_MISCOMPILED || trial->fate == FATE_CRASHED)
        g_array_append_vals(failures, trial, 1);
    }
    size_t lost = results[job].end == JOB_FINISHED ? 0 : MIN(size - job * BATCH, BATCH);
    hunter->tally.functions += lost;
    hunter->tally.by_fate[FATE_UNTRIED] += lost;
  }
  shrink_all(arena, hunter, failures);
  hunter->tally.causes = group_specimens(arena, hunter->specimens)->len;
  hunter->hunt->progress(&hunter->tally);
}

static void run_rounds(Hunter *hunter) {
  const Hunt *hunt = hunter->hunt;
  size_t size = MIN(hunt->count, (size_t)SURVEY_DRAWS * hunter->words->len);
  hunter->is_surveying = true;
  for (size_t left = hunt->count, width = 2; left > 0 && g_get_monotonic_time() < hunt->deadline; width += 2) {
    run_round(hunter, size);
    if (hunter->is_surveying)
      vocabulary_weigh(hunter->words, hunt->semantics);
    hunter->is_surveying = false;
    left -= size;
    size = MIN(left, MIN(width, WIDEST_ROUND) * BATCH);
  }
}

bool hunt_passes(Arena *arena, const Hunt *hunt, const char *file, Diagnostics *diagnostics, Catch *caught) {
  Hunter hunter = {.hunt = hunt,
                   .bench = bench_new(arena, hunt->semantics),
                   .words = vocabulary_new(arena, hunt->semantics, hunt->ops),
                   .seeds = arena_array(arena, sizeof(Sketch)),
                   .specimens = arena_array(arena, sizeof(Specimen))};
  if (hunter.words->len == 0)
    return FAIL(diagnostics, NO_SPAN, "--ops finds no op that has a meaning");
  for (guint i = 0; i < hunt->modules->len; i++)
    cut_seeds(&hunter.bench, hunt->modules->pdata[i], hunter.seeds);
  if (hunt->modules->len > 0 && hunter.seeds->len == 0)
    return FAIL(diagnostics, NO_SPAN, "the files hold no op that has a meaning, so there is nothing to vary");
  run_rounds(&hunter);
  *caught = exhibit_groups(arena, hunt, group_specimens(arena, hunter.specimens), file);
  caught->tally = hunter.tally;
  return true;
}
