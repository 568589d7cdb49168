#include "cli/verdicts.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

enum { BASELINE_LIMIT = 64 << 20 }; // bytes

static const ReportFormat *choose_format(Invocation *invocation, const char *name) {
  GPtrArray *names = arena_pointer_array(invocation->arena);
  for (const ReportFormat *format = REPORT_FORMATS; format->name; format++)
    g_ptr_array_add(names, (void *)format->name);
  g_ptr_array_add(names, NULL);
  int chosen = choose(invocation, "--format", name, (const char *const *)names->pdata);
  return chosen < 0 ? NULL : &REPORT_FORMATS[chosen];
}

bool choose_index_width(Invocation *invocation, const char *text) {
  static const char *const INDEX_WIDTHS[] = {"32", "64", NULL};
  int chosen = choose(invocation, "--index-width", text, INDEX_WIDTHS);
  invocation->options.index_width = text && chosen >= 0 ? (uint32_t)NARROW_INDEX << chosen : 0;
  return chosen >= 0;
}

static bool set_options(Invocation *invocation, const VerdictOptions *choices) {
  static const char *const STRATEGIES[] = {"auto", "bitblast", NULL};
  int strategy = choose(invocation, "--strategy", choices->strategy, STRATEGIES);
  if (!choose_index_width(invocation, choices->index_width) || strategy < 0)
    return false;
  invocation->options.bitblast_only = strategy == 1;
  invocation->options.dump_folder = choices->dump_folder;
  return !choices->dump_folder ||
         (g_mkdir_with_parents(choices->dump_folder, 0777) == 0 && access(choices->dump_folder, W_OK) == 0) ||
         FAIL(invocation->diagnostics, NO_SPAN, "cannot write to the folder '%s': %s", choices->dump_folder,
              g_strerror(errno));
}

static bool load_baseline(Invocation *invocation, VerdictOptions *choices) {
  const char *path = choices->baseline_to_write ? choices->baseline_to_write : choices->baseline_to_read;
  if (!path)
    return true;
  if (choices->baseline_to_read && strcmp(choices->baseline_to_read, path) != 0)
    return FAIL(invocation->diagnostics, NO_SPAN, "--baseline and --write-baseline name different files");
  if (strcmp(path, "-") == 0)
    return FAIL(invocation->diagnostics, NO_SPAN, "a baseline cannot be '-': its paths start from its own folder");
  const Source *source = NULL;
  if ((!choices->baseline_to_write || g_file_test(path, G_FILE_TEST_IS_REGULAR)) &&
      !(source = read_source(invocation->arena, path, BASELINE_LIMIT, invocation->diagnostics)))
    return false;
  choices->baseline = baseline_read(invocation->arena, path, source, invocation->diagnostics);
  return choices->baseline;
}

bool apply_verdict_options(Invocation *invocation, VerdictOptions *choices) {
  choices->format = choose_format(invocation, choices->format_name);
  return choices->format && set_options(invocation, choices) && load_baseline(invocation, choices) &&
         parse_selection(invocation, choices->filter, choices->shard, &choices->selection) &&
         (!choices->shard || !choices->baseline_to_write ||
          FAIL(invocation->diagnostics, NO_SPAN,
               "shards would overwrite each other's baseline; give --write-baseline to 'assay merge'"));
}

void free_verdict_options(VerdictOptions *choices) {
  char *texts[] = {choices->format_name, choices->baseline_to_read, choices->baseline_to_write,
                   choices->strategy,    choices->index_width,      choices->dump_folder,
                   choices->reproducers, choices->filter,           choices->shard};
  for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
    g_free(texts[i]);
}

static bool use_baseline(Invocation *invocation, const VerdictOptions *choices, const Report *report) {
  baseline_apply(choices->baseline, report->findings, report->count,
                 !report->is_filtered && !report->shard && report->unread == 0);
  if (!choices->baseline_to_write) {
    baseline_point_out(choices->baseline, invocation->diagnostics);
    return true;
  }
  const char *text = baseline_update(choices->baseline, report->findings, report->count);
  return write_file(choices->baseline_to_write, text, strlen(text), invocation->diagnostics);
}

// Text that is redirected is taken to be the log itself.
static bool report_leaves_the_log(const Invocation *invocation, const ReportFormat *format) {
  struct stat status;
  return invocation->output ||
         (format->write != write_text_report && fstat(STDOUT_FILENO, &status) == 0 && S_ISREG(status.st_mode));
}

static void log_failures(Diagnostics *diagnostics, const Report *report) {
  for (size_t i = 0; i < report->count; i++)
    if (finding_fails_run(&report->findings[i]))
      write_text_finding(diagnostics->palette, &report->findings[i], diagnostics->text);
  write_tally(report, diagnostics->text);
}

ExitCode conclude_run(Invocation *invocation, const VerdictOptions *choices, Report report) {
  if (choices->baseline && !use_baseline(invocation, choices, &report))
    return EXIT_BAD_INPUT;
  for (size_t i = 0; i < report.count; i++)
    report.findings[i].is_timed &= g_strcmp0(g_getenv("ASSAY_TIMES"), "0") != 0;
  ExitCode code = EXIT_AS_EXPECTED;
  for (const Finding *finding = report.findings; finding < report.findings + report.count; finding++)
    code = finding_fails_run(finding) ? exit_code_after(code, finding->verdict, finding->expected) : code;
  if (code != EXIT_AS_EXPECTED && report_leaves_the_log(invocation, choices->format))
    log_failures(invocation->diagnostics, &report);
  g_autoptr(GString) text = g_string_new("");
  report.palette = palette(!invocation->output && wants_colour(STDOUT_FILENO));
  choices->format->write(&report, text);
  // A miscompilation matters more than an input that could not be read.
  return write_output(invocation, text) && (report.unread == 0 || code == EXIT_UNSOUND) ? code : EXIT_BAD_INPUT;
}
