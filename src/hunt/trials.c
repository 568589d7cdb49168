#include "hunt/trials.h"

#include "hunt/listing.h"
#include "ir/text.h"

// A chunk that the tool refuses is lost as a whole, but each chunk costs it as much as ten functions do.
enum { FUNCTIONS_IN_A_CHUNK = 12 };

static bool is_due(const Runner *runner, const Trial *trial) {
  return trial->fate == FATE_UNTRIED && !(runner->is_served && runner->is_served[trial->owner]);
}

static void seal(const Runner *runner, Trial *trial, Fate fate) {
  trial->fate = fate;
  if (runner->is_served && fate == runner->wanted)
    runner->is_served[trial->owner] = true;
}

// The Functions of a text, by name. NULL if it cannot be read.
static GHashTable *read_functions(Arena *arena, const Semantics *semantics, const char *text) {
  const GPtrArray *modules =
      parse_mlir_with_origins(arena, source_from_string(arena, "", text), semantics, diagnostics_new(arena, false));
  GPtrArray *functions = arena_pointer_array(arena);
  GHashTable *named = modules ? arena_string_table(arena) : NULL;
  for (guint i = 0; modules && i < modules->len; i++)
    find_functions(arena, modules->pdata[i], functions);
  for (guint i = 0; i < functions->len; i++)
    g_hash_table_insert(named, (void *)((const Function *)functions->pdata[i])->name, functions->pdata[i]);
  return named;
}

// The trials of a chunk that was refused stay untried, unless `missing` gives them a fate.
static void screen_all(const Runner *runner, Trial *trials, size_t count, GHashTable *before, GHashTable *after,
                       Fate missing) {
  static const Fate FATES_BY_SCREENING[] = {[SCREENED_UNCHANGED] = FATE_UNCHANGED,
                                            [SCREENED_UNREFUTED] = FATE_UNREFUTED,
                                            [SCREENED_UNSUPPORTED] = FATE_UNSUPPORTED,
                                            [SCREENED_UNSOUND] = FATE_MISCOMPILED};
  for (size_t i = 0; i < count; i++) {
    g_autofree char *name = g_strdup_printf("f%zu", i);
    FunctionPair pair = {g_hash_table_lookup(before, name), g_hash_table_lookup(after, name)};
    if (is_due(runner, &trials[i]))
      seal(runner, &trials[i], pair.after ? FATES_BY_SCREENING[screen_function(runner->screen, &pair, NULL)] : missing);
  }
}

// If one of the trials has spoilt the whole run, this is the fate that it is due. Otherwise it is FATE_UNTRIED.
static Fate run_together(const Runner *runner, Trial *trials, size_t count, size_t in_a_chunk) {
  g_autoptr(Arena) arena = arena_new();
  g_autoptr(GString) input = g_string_new("");
  for (size_t i = 0, listed = 0; i < count; i++) {
    if (!is_due(runner, &trials[i]))
      continue;
    g_string_append(input, listed > 0 && listed % in_a_chunk == 0 ? "// -----\n" : "");
    list_sketch(runner->hunt->semantics, &trials[i].sketch, i, input);
    listed++;
  }
  GHashTable *before = read_functions(arena, runner->hunt->semantics, input->str);
  if (!before)
    return FATE_UNSUPPORTED;
  ToolRun run = run_tool(arena, runner->hunt->tool, runner->hunt->passes, input->str);
  if (run.broke_down)
    return FATE_CRASHED;
  GHashTable *after = read_functions(arena, runner->hunt->semantics, run.output);
  if (!after)
    return FATE_UNSUPPORTED;
  screen_all(runner, trials, count, before, after,
             !run.end          ? FATE_UNSUPPORTED
             : in_a_chunk == 1 ? FATE_REFUSED
                               : FATE_UNTRIED);
  return FATE_UNTRIED;
}

// Halves the trials until it has found those that spoil a run, and says whether there was one. Trials that are
// `suspect` are known to hold one, so they are halved without a run.
static bool run_in_chunks(const Runner *runner, Trial *trials, size_t count, size_t in_a_chunk, bool suspect) {
  size_t due = 0, last = 0;
  for (size_t i = 0; i < count; i++) {
    due += is_due(runner, &trials[i]);
    last = is_due(runner, &trials[i]) ? i : last;
  }
  if (due == 0)
    return false;
  if (due == 1 || !suspect) {
    Fate spoilt = run_together(runner, trials, count, in_a_chunk);
    if (spoilt != FATE_UNTRIED && due == 1)
      seal(runner, &trials[last], spoilt);
    if (spoilt == FATE_UNTRIED || due == 1)
      return spoilt != FATE_UNTRIED;
  }
  bool is_in_first = run_in_chunks(runner, trials, count / 2, in_a_chunk, false);
  return run_in_chunks(runner, trials + count / 2, count - count / 2, in_a_chunk, !is_in_first) || is_in_first;
}

void run_trials(const Runner *runner, Trial *trials, size_t count) {
  run_in_chunks(runner, trials, count, FUNCTIONS_IN_A_CHUNK, false);
  run_in_chunks(runner, trials, count, 1, false);
}
