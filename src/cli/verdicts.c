#include "cli/verdicts.h"

#include <errno.h>
#include <unistd.h>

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

const ReportFormat *apply_verdict_options(Invocation *invocation, const VerdictOptions *choices) {
  const ReportFormat *format = choose_format(invocation, choices->format);
  return format && set_options(invocation, choices) ? format : NULL;
}

void free_verdict_options(VerdictOptions *choices) {
  g_free(choices->format);
  g_free(choices->strategy);
  g_free(choices->index_width);
  g_free(choices->dump_folder);
}

bool write_report(Invocation *invocation, const ReportFormat *format, Report report) {
  g_autoptr(GString) text = g_string_new("");
  report.palette = palette(!invocation->output && wants_colour(STDOUT_FILENO));
  Finding *findings = arena_copy(invocation->arena, report.findings, report.count * sizeof *findings);
  for (size_t i = 0; i < report.count; i++)
    findings[i].is_timed = g_strcmp0(g_getenv("ASSAY_TIMES"), "0") != 0;
  report.findings = findings;
  format->write(&report, text);
  return write_output(invocation, text);
}
