// `assay prove`
#include "cli/verdicts.h"
#include "emit/lint.h"

// A rule may be proved for its own sake, so here it is no error that one cannot be compiled.
static void lint(Invocation *invocation, const Outcome *outcomes, size_t count) {
  Diagnostics *ignored = diagnostics_new(invocation->arena, false);
  lint_rules(invocation->semantics, compile_rules(invocation->arena, outcomes, count, ignored),
             invocation->diagnostics);
}

// NULL after an error.
static const GPtrArray *select_rules(Invocation *invocation, const Selection *selection, Report *report) {
  const GPtrArray *all = invocation->library->rules;
  GArray *candidates = arena_array(invocation->arena, sizeof(Candidate));
  for (guint i = 0; i < all->len; i++) {
    const Rule *rule = all->pdata[i];
    g_array_append_vals(candidates, &(Candidate){rule->name, rule->text}, 1);
  }
  const GArray *taken = select_candidates(invocation, selection, candidates, NULL, report);
  GPtrArray *rules = taken ? arena_pointer_array(invocation->arena) : NULL;
  for (guint i = 0; taken && i < taken->len; i++)
    g_ptr_array_add(rules, all->pdata[g_array_index(taken, guint, i)]);
  return rules;
}

static ExitCode prove(Invocation *invocation, const VerdictOptions *choices) {
  Report report = {.subject = "rule"};
  const GPtrArray *rules = select_rules(invocation, &choices->selection, &report);
  if (!rules)
    return EXIT_BAD_INPUT;
  flush_diagnostics(invocation);
  const Outcome *outcomes = prove_rules(invocation->arena, rules, &invocation->options, invocation->diagnostics);
  if (exit_code_for(outcomes, rules->len) == EXIT_BAD_INPUT)
    return EXIT_BAD_INPUT;
  lint(invocation, outcomes, rules->len);
  report.findings = ARENA_NEW(invocation->arena, Finding, rules->len);
  for (; report.count < rules->len; report.count++)
    report.findings[report.count] =
        finding_of_rule(invocation->arena, &outcomes[report.count], invocation->options.index_width);
  ExitCode code = conclude_run(invocation, choices, report);
  return invocation->diagnostics->errors ? EXIT_BAD_INPUT : code;
}

ExitCode run_prove(Invocation *invocation, char **arguments) {
  g_auto(VerdictOptions) choices = {0};
  const GOptionEntry entries[] = {VERDICT_OPTIONS(&choices), WARNINGS_OPTION(invocation), G_OPTION_ENTRY_NULL};
  Usage usage = {"prove", "[PATH...]", "Prove the rules in files or folders; with no path, the built-in rules.",
                 "assay prove my.rules --format json -o results.json", entries};
  bool is_ready = parse_arguments(invocation, &usage, arguments) && apply_verdict_options(invocation, &choices) &&
                  load_semantics(invocation) && load_rules_or_built_ins(invocation);
  return is_ready ? prove(invocation, &choices) : EXIT_BAD_INPUT;
}
