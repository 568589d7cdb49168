#include "report/finding.h"

#include "prove/widths.h"
#include "report/explain.h"

static GPtrArray *name_all(Arena *arena, const Question *question, const GArray *list) {
  GPtrArray *named = arena_pointer_array(arena);
  for (guint i = 0; i < list->len; i++)
    g_ptr_array_add(named, name_widths(arena, question, widths_at(list, i)));
  return named;
}

Finding finding_of_rule(Arena *arena, const Outcome *outcome, uint32_t index_width) {
  const Rule *rule = outcome->rule;
  Finding finding = {.name = rule->name,
                     .file = rule->span.source->name,
                     .line = span_position(rule->span).line,
                     .quote = rule->text,
                     .quote_line = span_position(rule->op ? rule->span : rule->text).line,
                     .verdict = outcome->verdict,
                     .expected = expected_verdict(rule),
                     .reason = outcome->reason,
                     .method = outcome->method,
                     .seconds = outcome->seconds,
                     .explanation_count = outcome->witness_count};
  if (outcome->verdict == VERDICT_PROVED)
    finding.coverage = describe_coverage(arena, outcome, index_width);
  for (unsigned i = 0; i < outcome->witness_count; i++)
    finding.explanations[i] = explain_witness(arena, rule, &outcome->witnesses[i]);
  if (outcome->holds_at->len > 0) {
    const Question *question = &rule_case(rule, outcome->witnesses[0].case_index)->question;
    finding.fails_at = name_all(arena, question, outcome->fails_at);
    finding.holds_at = name_all(arena, question, outcome->holds_at);
  }
  return finding;
}

void finding_add_advice(Arena *arena, Finding *finding, const GArray *amendments, uint32_t index_width) {
  finding->advice = ARENA_NEW(arena, Advice, amendments->len);
  finding->advice_count = amendments->len;
  for (guint i = 0; i < amendments->len; i++) {
    const Amendment *amendment = &g_array_index(amendments, Amendment, i);
    Coverage coverage = describe_coverage(arena, &amendment->proof, index_width);
    const char *scope =
        coverage.limits ? arena_printf(arena, "%s (%s)", coverage.scope, coverage.limits) : coverage.scope;
    finding->advice[i] = (Advice){amendment->summary, amendment->text, scope, amendment->percent};
  }
}

Finding finding_of_function(Arena *arena, const Judgement *judgement, uint32_t index_width) {
  const Function *function = judgement->pair.before ? judgement->pair.before : judgement->pair.after;
  Span origin = op_origin(function->module, function->op);
  const char *scope = judgement->has_index
                          ? arena_printf(arena, "all inputs, with %s", describe_index(arena, index_width))
                          : "all inputs";
  Finding finding = {.name = function->name,
                     .file = origin.source->name,
                     .line = span_position(origin).line,
                     .quote = span_line(origin),
                     .verdict = judgement->verdict,
                     .expected = VERDICT_PROVED,
                     .reason = judgement->reason,
                     .coverage = {.scope = scope},
                     .method = judgement->method,
                     .seconds = judgement->seconds,
                     .is_unchanged = judgement->is_unchanged,
                     .explanation_count = judgement->explanation_count};
  finding.quote_line = finding.line;
  memcpy(finding.explanations, judgement->explanations, sizeof finding.explanations);
  return finding;
}

const char *baseline_remark(const Finding *finding) {
  static const char *const REMARKS[] = {NULL, "known in the baseline", "fixed since the baseline"};
  return REMARKS[finding->baseline];
}
