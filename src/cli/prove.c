// `assay prove`
#include "cli/verdicts.h"
#include "emit/lint.h"

// A rule may be proved for its own sake, so here it is no error that one cannot be compiled.
static void lint(Invocation *invocation, const Outcome *outcomes) {
  Diagnostics *ignored = diagnostics_new(invocation->arena, false);
  lint_rules(invocation->semantics, compile_rules(invocation->arena, outcomes, invocation->library->rules->len, ignored),
             invocation->diagnostics);
}

static ExitCode prove(Invocation *invocation, const ReportFormat *format) {
  if (!format || !load_semantics(invocation) || !load_rules_or_built_ins(invocation))
    return EXIT_BAD_INPUT;
  flush_diagnostics(invocation);
  const GPtrArray *rules = invocation->library->rules;
  const Outcome *outcomes = prove_rules(invocation->arena, rules, &invocation->options, invocation->diagnostics);
  ExitCode code = exit_code_for(outcomes, rules->len);
  if (code == EXIT_BAD_INPUT)
    return code;
  lint(invocation, outcomes);
  Finding *findings = ARENA_NEW(invocation->arena, Finding, rules->len);
  for (guint i = 0; i < rules->len; i++)
    findings[i] = finding_of_rule(invocation->arena, &outcomes[i], invocation->options.index_width);
  Report report = {.findings = findings, .count = rules->len, .subject = "rule"};
  return write_report(invocation, format, report) && !invocation->diagnostics->errors ? code : EXIT_BAD_INPUT;
}

ExitCode run_prove(Invocation *invocation, char **arguments) {
  g_auto(VerdictOptions) choices = {0};
  const GOptionEntry entries[] = {VERDICT_OPTIONS(&choices), WARNINGS_OPTION(invocation), G_OPTION_ENTRY_NULL};
  Usage usage = {"prove", "[PATH...]", "Prove the rules in files or folders; with no path, the built-in rules.",
                 "assay prove my.rules --format json -o results.json", entries};
  return parse_arguments(invocation, &usage, arguments) ? prove(invocation, apply_verdict_options(invocation, &choices))
                                                        : EXIT_BAD_INPUT;
}
