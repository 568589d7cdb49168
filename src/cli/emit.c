// `assay emit`
#include "cli/cli.h"
#include "emit/c.h"
#include "emit/lint.h"

static ExitCode emit(Invocation *invocation, const char *language) {
  static const char *const LANGUAGES[] = {"c", NULL};
  if (!language)
    diagnose_error(invocation->diagnostics, NO_SPAN, "'assay emit' needs --to c");
  if (!language || choose(invocation, "--to", language, LANGUAGES) < 0 || !load_semantics(invocation) ||
      !load_rules_or_built_ins(invocation))
    return EXIT_BAD_INPUT;
  const Outcome *outcomes = NULL;
  ExitCode code = prove_for_use(invocation, &outcomes);
  if (code != EXIT_AS_EXPECTED)
    return code;
  const Compiled *compiled =
      compile_rules(invocation->arena, outcomes, invocation->library->rules->len, invocation->diagnostics);
  lint_rules(invocation->semantics, compiled, invocation->diagnostics);
  if (invocation->diagnostics->errors)
    return EXIT_BAD_INPUT;
  g_autoptr(GString) text = g_string_new("");
  emit_c(compiled, text);
  return write_output(invocation, text) ? EXIT_AS_EXPECTED : EXIT_BAD_INPUT;
}

ExitCode run_emit(Invocation *invocation, char **arguments) {
  g_autofree char *language = NULL;
  const GOptionEntry entries[] = {
      {"to", 0, 0, G_OPTION_ARG_FILENAME, &language, "c: tables for Assay's own rewriter", "LANGUAGE"},
      WARNINGS_OPTION(invocation),
      G_OPTION_ENTRY_NULL};
  Usage usage = {"emit", "[PATH...]",
                 "Prove rules and write them as source code; with no path, the built-in rules and traits.",
                 "assay emit --to c my.rules -o tables.c", entries};
  return parse_arguments(invocation, &usage, arguments) ? emit(invocation, language) : EXIT_BAD_INPUT;
}
