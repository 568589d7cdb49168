// What outcomes mean for a command: its exit code, and whether it may use the rules.
#include "cli/cli.h"
#include "report/report.h"

ExitCode exit_code_for(const Outcome *outcomes, size_t count) {
  ExitCode code = EXIT_AS_EXPECTED;
  for (const Outcome *outcome = outcomes; outcome < outcomes + count; outcome++) {
    if (outcome->verdict == VERDICT_ERROR)
      return EXIT_BAD_INPUT;
    bool is_decided = outcome->verdict == VERDICT_PROVED || outcome->verdict == VERDICT_UNSOUND;
    if (outcome->verdict != expected_verdict(outcome->rule) && code != EXIT_UNSOUND)
      code = is_decided ? EXIT_UNSOUND : EXIT_UNDECIDED;
  }
  return code;
}

ExitCode prove_for_use(Invocation *invocation, const Outcome **outcomes) {
  const GPtrArray *rules = invocation->library->rules;
  Diagnostics *diagnostics = invocation->diagnostics;
  *outcomes = prove_rules(invocation->arena, rules, &invocation->options, diagnostics);
  ExitCode code = exit_code_for(*outcomes, rules->len);
  if (code == EXIT_AS_EXPECTED || code == EXIT_BAD_INPUT)
    return code;
  Report report = {.palette = diagnostics->palette};
  size_t failures = 0;
  for (const Outcome *outcome = *outcomes; outcome < *outcomes + rules->len; outcome++) {
    if (outcome->verdict != expected_verdict(outcome->rule)) {
      write_text_outcome(&report, outcome, diagnostics->text);
      failures++;
    }
  }
  diagnose_error(diagnostics, NO_SPAN, "%zu rule%s did not come out as expected, so nothing was written", failures,
                 plural(failures));
  return code;
}
