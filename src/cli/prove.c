// `assay prove`
#include "cli/cli.h"
#include "report/report.h"

#include <errno.h>
#include <unistd.h>

typedef struct {
  char *format, *strategy, *index_width, *dump_folder;
} Choices;

static const ReportFormat *choose_format(Invocation *invocation, const char *name) {
  GPtrArray *names = arena_pointer_array(invocation->arena);
  for (const ReportFormat *format = REPORT_FORMATS; format->name; format++)
    g_ptr_array_add(names, (void *)format->name);
  g_ptr_array_add(names, NULL);
  int chosen = choose(invocation, "--format", name, (const char *const *)names->pdata);
  return chosen < 0 ? NULL : &REPORT_FORMATS[chosen];
}

static bool set_options(Invocation *invocation, const Choices *choices) {
  static const char *const STRATEGIES[] = {"auto", "bitblast", NULL}, *const INDEX_WIDTHS[] = {"32", "64", NULL};
  int strategy = choose(invocation, "--strategy", choices->strategy, STRATEGIES);
  int index_width = choose(invocation, "--index-width", choices->index_width, INDEX_WIDTHS);
  if (strategy < 0 || index_width < 0)
    return false;
  invocation->options.bitblast_only = strategy == 1;
  invocation->options.index_width = choices->index_width ? (uint32_t)NARROW_INDEX << index_width : 0;
  invocation->options.dump_folder = choices->dump_folder;
  return !choices->dump_folder ||
         (g_mkdir_with_parents(choices->dump_folder, 0777) == 0 && access(choices->dump_folder, W_OK) == 0) ||
         FAIL(invocation->diagnostics, NO_SPAN, "cannot write to the folder '%s': %s", choices->dump_folder,
              g_strerror(errno));
}

static ExitCode prove(Invocation *invocation, const Choices *choices) {
  const ReportFormat *format = choose_format(invocation, choices->format);
  if (!format || !set_options(invocation, choices) || !load_semantics(invocation) ||
      !load_rules_or_built_ins(invocation))
    return EXIT_BAD_INPUT;
  flush_diagnostics(invocation);
  const GPtrArray *rules = invocation->library->rules;
  const Outcome *outcomes = prove_rules(invocation->arena, rules, &invocation->options, invocation->diagnostics);
  ExitCode code = exit_code_for(outcomes, rules->len);
  if (code == EXIT_BAD_INPUT)
    return code;
  Report report = {outcomes, rules->len, invocation->options.index_width,
                   palette(!invocation->output && wants_colour(STDOUT_FILENO))};
  g_autoptr(GString) text = g_string_new("");
  format->write(&report, text);
  return write_output(invocation, text) ? code : EXIT_BAD_INPUT;
}

ExitCode run_prove(Invocation *invocation, char **arguments) {
  Choices choices = {0};
  const GOptionEntry entries[] = {
      {"format", 0, 0, G_OPTION_ARG_FILENAME, &choices.format, "text (the default) or json", "FORMAT"},
      {"strategy", 0, 0, G_OPTION_ARG_FILENAME, &choices.strategy,
       "auto (the default), or bitblast: width by width only", "NAME"},
      {"index-width", 0, 0, G_OPTION_ARG_FILENAME, &choices.index_width,
       "Take index as 32 or as 64 bits (default: both)", "BITS"},
      {"dump-smt", 0, 0, G_OPTION_ARG_FILENAME, &choices.dump_folder, "Write each solver query to DIR as SMT-LIB",
       "DIR"},
      G_OPTION_ENTRY_NULL};
  Usage usage = {"prove", "[PATH...]", "Prove the rules in files or folders; with no path, the built-in rules.",
                 "assay prove my.rules --format json -o results.json", entries};
  ExitCode code = parse_arguments(invocation, &usage, arguments) ? prove(invocation, &choices) : EXIT_BAD_INPUT;
  g_free(choices.format);
  g_free(choices.strategy);
  g_free(choices.index_width);
  g_free(choices.dump_folder);
  return code;
}
