// Makes a reproducer of two functions, and runs one.
#include "check/run.h"
#include "reproduce/draft.h"
#include "reproduce/narrow.h"
#include "reproduce/shrink.h"

enum { MOST_TOOL_RUNS = 200 };

typedef struct {
  Arena *arena;
  const Semantics *semantics;
  Transformation transformation;
  ProveOptions options;
  FailureKind kind;
  Reproducer best;
} Trial;

static Reproducer reproducer_of(Arena *arena, const FunctionPair *pair, const Explanation *explanation) {
  Reproducer reproducer = {.sides = {isolate_function(arena, pair->before), isolate_function(arena, pair->after)},
                           .name = arena_printf(arena, "%s", pair->before->name),
                           .path = arena_printf(arena, "%s", pair->before->path),
                           .values = arena_pointer_array(arena)};
  for (guint i = 0; i < explanation->inputs->len; i++) {
    const Step *input = &g_array_index(explanation->inputs, Step, i);
    bool has_payload = input->extreme && g_str_has_prefix(input->extreme, "0x");
    g_ptr_array_add(reproducer.values, arena_printf(arena, "%s", has_payload ? input->extreme : input->value));
  }
  if (explanation->widths->len > 0)
    reproducer.index_width = g_array_index(explanation->widths, NamedWidth, 0).width;
  return reproducer;
}

// The one pair of that path, or none.
static GArray *transform(Arena *arena, const Trial *trial, const char *text) {
  GPtrArray *sources = arena_pointer_array(arena);
  GPtrArray *before = arena_pointer_array(arena), *after = arena_pointer_array(arena);
  g_ptr_array_add(sources, (void *)source_from_string(arena, "before.mlir", text));
  Request request = {.semantics = trial->semantics, .passes = trial->transformation.passes, .with_origins = true};
  const GArray *chunks = read_through_tool(arena, trial->transformation.tool, sources, &request)->pdata[0];
  g_ptr_array_add(before, g_array_index(chunks, Chunk, 0).before);
  g_ptr_array_add(after, g_array_index(chunks, Chunk, 0).after);
  GArray *pairs = arena_array(arena, sizeof(FunctionPair));
  pair_functions(arena, before, after, pairs);
  for (guint i = pairs->len; i-- > 0;) {
    const Function *function = g_array_index(pairs, FunctionPair, i).before;
    if (!function || strcmp(function->path, trial->best.path) != 0)
      g_array_remove_index(pairs, i);
  }
  return pairs;
}

static bool is_miscompiled(const char *text, void *context) {
  Trial *trial = context;
  g_autoptr(Arena) arena = arena_new();
  const GArray *pairs = transform(arena, trial, text);
  const Judgement *judgement = pairs->len > 0 ? check_functions(arena, pairs, &trial->options, NULL) : NULL;
  for (unsigned i = 0; judgement && judgement->verdict == VERDICT_UNSOUND && i < judgement->explanation_count; i++) {
    if (judgement->explanations[i].kind == trial->kind) {
      trial->best = reproducer_of(trial->arena, &judgement->pair, &judgement->explanations[i]);
      trial->best.is_from_passes = true;
      return true;
    }
  }
  return false;
}

Reproducer reproduce_function(Arena *arena, const FunctionPair *pair, const Explanation *explanation,
                              Transformation transformation, const ProveOptions *options) {
  const Semantics *semantics = pair->before->module->semantics;
  Trial trial = {arena,    semantics,         transformation,
                 *options, explanation->kind, reproducer_of(arena, pair, explanation)};
  trial.options.dump_folder = NULL;
  trial.options.cache = NULL;
  const char *text = trial.best.sides[BEFORE];
  if (!text || !trial.best.sides[AFTER])
    return trial.best;
  if (!transformation.passes || !is_miscompiled(text, &trial))
    return transformation.keeps_whole ? trial.best : narrow_reproducer(arena, semantics, trial.best, options);
  if (!transformation.keeps_whole)
    shrink_function(arena, semantics, text, trial.best.path, (ShrinkTest){is_miscompiled, &trial, MOST_TOOL_RUNS});
  return trial.best;
}

char **reproducer_run(Arena *arena, const Semantics *semantics, const Reproducer *reproducer, ReproducerSide side,
                      const ProveOptions *options) {
  Draft draft = draft_open(arena, semantics, reproducer->sides[side], reproducer->path);
  g_autoptr(GString) out = g_string_new("");
  ProveOptions at_width = {.timeout = options->timeout, .index_width = reproducer->index_width};
  if (!draft.function || run_function(arena, draft.function, reproducer->values, &at_width, out,
                                      diagnostics_new(arena, false)) != RUN_FINISHED)
    return NULL;
  return arena_adopt(arena, g_strsplit(g_strchomp(out->str), "\n", -1), (GDestroyNotify)g_strfreev);
}
