// `assay check`
#include "cli/progress.h"
#include "cli/reproducers.h"
#include "cli/tool.h"
#include "cli/verdicts.h"

// The functions to check, and how many inputs gave none because of an error.
typedef struct {
  GArray *pairs;
  size_t unread;
} Work;

static void report_empty(Invocation *invocation, const char *path, Work *work) {
  diagnose_error(invocation->diagnostics, NO_SPAN, "'%s' holds no function with a body, so there is nothing to check",
                 path);
  work->unread++;
}

static bool has_functions(Arena *arena, const GPtrArray *modules) {
  GPtrArray *functions = arena_pointer_array(arena);
  for (guint i = 0; i < modules->len; i++)
    find_functions(arena, modules->pdata[i], functions);
  return functions->len > 0;
}

static bool gather_two_files(Invocation *invocation, const Tool *tool, Work *work) {
  if (invocation->paths->len != 2)
    return FAIL(invocation->diagnostics, NO_SPAN,
                "'assay check' takes two files, BEFORE and AFTER, or else --tool and --passes with any number");
  if (strcmp(invocation->paths->pdata[0], "-") == 0 && strcmp(invocation->paths->pdata[1], "-") == 0)
    return FAIL(invocation->diagnostics, NO_SPAN, "only one of BEFORE and AFTER can be standard input");
  const GPtrArray *sides[2];
  for (unsigned i = 0; i < 2; i++)
    if (!(sides[i] = read_modules(invocation, tool, invocation->paths->pdata[i], KEEP_ORIGINS)))
      return false;
  for (unsigned i = 0; i < 2; i++)
    if (!has_functions(invocation->arena, sides[i]))
      report_empty(invocation, invocation->paths->pdata[i], work);
  pair_functions(invocation->arena, sides[0], sides[1], work->pairs);
  return work->unread == 0;
}

static bool is_named(const Invocation *invocation, const Source *source) {
  return g_ptr_array_find_with_equal_func(invocation->paths, source->name, g_str_equal, NULL) ||
         !g_file_test(source->name, G_FILE_TEST_EXISTS);
}

// The chunks of one file. A folder of tests has files without functions, and chunks that are meant to be refused.
static void gather_file(Invocation *invocation, const Chunk *chunks, guint count, Work *work) {
  GPtrArray *before = arena_pointer_array(invocation->arena), *after = arena_pointer_array(invocation->arena);
  size_t known = work->pairs->len + work->unread;
  for (const Chunk *chunk = chunks; chunk < chunks + count; chunk++) {
    g_ptr_array_add(before, chunk->before);
    g_ptr_array_add(after, chunk->after);
    if (chunk->failure && chunk->failure->is_expected) {
      diagnose_warning(invocation->diagnostics, chunk->start,
                       "this chunk expects an error and gets one, so it is not checked");
    } else if (chunk->failure) {
      diagnose_failure(invocation->diagnostics, chunk);
      work->unread++;
    }
  }
  pair_functions(invocation->arena, before, after, work->pairs);
  if (work->pairs->len + work->unread > known)
    return;
  if (is_named(invocation, chunks->start.source))
    report_empty(invocation, chunks->start.source->name, work);
  else
    diagnose_warning(invocation->diagnostics, NO_SPAN, "'%s' holds no function with a body",
                     chunks->start.source->name);
}

static bool gather_passes(Invocation *invocation, const Tool *tool, const char *passes, Work *work) {
  if (!tool->program)
    return FAIL(invocation->diagnostics, NO_SPAN, "--passes needs --tool, the program that runs them");
  if (invocation->paths->len == 0)
    return FAIL(invocation->diagnostics, NO_SPAN, "'assay check' needs files or folders to run the passes on");
  const GArray *chunks = run_passes_on_paths(invocation, tool, passes);
  work->unread = invocation->diagnostics->errors;
  for (guint first = 0, end = 0; chunks && first < chunks->len; first = end) {
    const Chunk *file = &g_array_index(chunks, Chunk, first);
    while (end < chunks->len && g_array_index(chunks, Chunk, end).start.source == file->start.source)
      end++;
    gather_file(invocation, file, end - first, work);
  }
  for (guint i = 0; work->pairs->len == 0 && work->unread == 0 && i < invocation->paths->len; i++)
    report_empty(invocation, invocation->paths->pdata[i], work);
  return work->pairs->len > 0;
}

static void show_functions(size_t done, size_t total) { show_progress("Checking changed functions", done, total); }

// NULL after an error.
static const GArray *select_pairs(Invocation *invocation, const Selection *selection, const GArray *all,
                                  const char *passes, Report *report) {
  GArray *candidates = arena_array(invocation->arena, sizeof(Candidate));
  for (guint i = 0; i < all->len; i++) {
    const FunctionPair *pair = &g_array_index(all, FunctionPair, i);
    const Function *function = pair->before ? pair->before : pair->after;
    g_array_append_vals(candidates, &(Candidate){function->name, op_origin(function->module, function->op)}, 1);
  }
  const GArray *taken = select_candidates(invocation, selection, candidates, passes, report);
  GArray *pairs = taken ? arena_array(invocation->arena, sizeof(FunctionPair)) : NULL;
  for (guint i = 0; taken && i < taken->len; i++)
    g_array_append_val(pairs, g_array_index(all, FunctionPair, g_array_index(taken, guint, i)));
  return pairs;
}

static ExitCode judge(Invocation *invocation, const VerdictOptions *choices, Shrinking shrinking, const Work *work) {
  Report report = {.subject = "function", .unread = work->unread};
  const GArray *pairs = select_pairs(invocation, &choices->selection, work->pairs, shrinking.passes, &report);
  if (!pairs)
    return EXIT_BAD_INPUT;
  flush_diagnostics(invocation);
  const Judgement *judgements = check_functions(invocation->arena, pairs, &invocation->options, show_functions);
  clear_progress();
  report.findings = ARENA_NEW(invocation->arena, Finding, pairs->len);
  for (const Judgement *judgement = judgements; judgement < judgements + pairs->len; judgement++) {
    if (judgement->verdict == VERDICT_ERROR) {
      diagnose_error(invocation->diagnostics, NO_SPAN, "%s", judgement->reason);
      return EXIT_BAD_INPUT;
    }
    report.findings[report.count] = finding_of_function(invocation->arena, judgement, invocation->options.index_width);
    report.findings[report.count++].is_timed = true;
  }
  bool is_written = write_function_reproducers(invocation, choices->reproducers, judgements, pairs->len, shrinking);
  ExitCode code = conclude_run(invocation, choices, report);
  return is_written ? code : EXIT_BAD_INPUT;
}

ExitCode run_check(Invocation *invocation, char **arguments) {
  g_auto(VerdictOptions) choices = {0};
  g_autofree char *passes = NULL;
  gboolean no_shrink = FALSE;
  Tool tool = DEFAULT_TOOL;
  const GOptionEntry entries[] = {
      TOOL_OPTIONS(&tool),
      {"passes", 0, 0, G_OPTION_ARG_FILENAME, &passes, "Check what the tool does to each file with these arguments",
       "ARGUMENTS"},
      VERDICT_OPTIONS(&choices),
      {"no-shrink", 0, 0, G_OPTION_ARG_NONE, &no_shrink, "Keep each function whole in --reproducers", NULL},
      G_OPTION_ENTRY_NULL};
  Usage usage = {"check", "BEFORE AFTER | --tool PROGRAM --passes ARGUMENTS PATH...",
                 "Prove that each function after a pass refines its namesake before it.",
                 "assay check --tool mlir-opt-22 --passes '--canonicalize' test/Dialect", entries};
  if (!parse_arguments(invocation, &usage, arguments) || !prepare_tool(invocation, &tool) ||
      !apply_verdict_options(invocation, &choices))
    return EXIT_BAD_INPUT;
  ExitCode code = load_proved_semantics(invocation);
  if (code != EXIT_AS_EXPECTED)
    return code;
  Work work = {arena_array(invocation->arena, sizeof(FunctionPair)), 0};
  bool has_work = passes ? gather_passes(invocation, &tool, passes, &work) : gather_two_files(invocation, &tool, &work);
  return has_work ? judge(invocation, &choices, (Shrinking){&tool, passes, no_shrink}, &work) : EXIT_BAD_INPUT;
}
