// The JSON report. Scripts depend on it: add fields freely, and change none. docs/commands.md lists them.
#include "prove/widths.h"
#include "report/explain.h"
#include "report/report.h"

#include <jansson.h>

// File names and quoted text need not be UTF-8, and JSON must be.
static json_t *text(const char *bytes) {
  g_autofree char *valid = g_utf8_make_valid(bytes, -1);
  return json_string(valid);
}

static void set_text(json_t *object, const char *key, const char *value) {
  if (value)
    json_object_set_new(object, key, text(value));
}

static json_t *strings(const GPtrArray *values) {
  json_t *array = json_array();
  for (guint i = 0; i < values->len; i++)
    json_array_append_new(array, text(values->pdata[i]));
  return array;
}

static json_t *widths_object(const Question *question, const Widths *widths) {
  json_t *object = json_object();
  for (unsigned i = 0; i < question->variable_count; i++)
    json_object_set_new(object, question->variables[i].name, json_integer(widths->of[i]));
  return object;
}

static json_t *widths_array(const Question *question, const GArray *list) {
  json_t *array = json_array();
  for (guint i = 0; i < list->len; i++)
    json_array_append_new(array, widths_object(question, widths_at(list, i)));
  return array;
}

static json_t *steps_array(const GArray *steps) {
  json_t *array = json_array();
  for (guint i = 0; i < steps->len; i++) {
    const Step *step = &g_array_index(steps, Step, i);
    json_t *object = json_object();
    set_text(object, "name", step->name);
    set_text(object, "expression", step->expression);
    set_text(object, "type", step->type);
    set_text(object, "value", step->value);
    set_text(object, "mark", step->mark);
    json_array_append_new(array, object);
  }
  return array;
}

static json_t *counterexample(Arena *arena, const Rule *rule, const Witness *witness) {
  Explanation explanation = explain_witness(arena, rule, witness);
  json_t *object = json_object();
  set_text(object, "kind", failure_kind_name(witness->kind));
  set_text(object, "summary", explanation.summary);
  set_text(object, "alternative", explanation.rule_case->label);
  json_object_set_new(object, "widths", widths_object(&explanation.rule_case->question, &witness->widths));
  json_object_set_new(object, "inputs", steps_array(explanation.inputs));
  if (explanation.unnamed_flags->len > 0)
    json_object_set_new(object, "unnamed_flags", strings(explanation.unnamed_flags));
  json_object_set_new(object, "before", strings(explanation.before));
  json_object_set_new(object, "after", strings(explanation.after));
  json_object_set_new(object, "source", steps_array(explanation.source));
  json_object_set_new(object, "target", steps_array(explanation.target));
  return object;
}

static void add_proof(Arena *arena, const Report *report, const Outcome *outcome, json_t *result) {
  Coverage coverage = describe_coverage(arena, outcome, report->index_width);
  json_object_set_new(result, "every_width", json_boolean(coverage.every_width));
  set_text(result, "scope", coverage.scope);
  set_text(result, "limits", coverage.limits);
  set_text(result, "method", outcome->method);
  if (outcome->witness_count > 0)
    json_object_set_new(result, "fails_outside_scope", counterexample(arena, outcome->rule, &outcome->witnesses[0]));
}

static void add_refutation(Arena *arena, const Outcome *outcome, json_t *result) {
  json_object_set_new(result, "counterexample", counterexample(arena, outcome->rule, &outcome->witnesses[0]));
  if (outcome->witness_count > 1) {
    json_t *more = json_array();
    for (unsigned i = 1; i < outcome->witness_count; i++)
      json_array_append_new(more, counterexample(arena, outcome->rule, &outcome->witnesses[i]));
    json_object_set_new(result, "more_counterexamples", more);
  }
  if (outcome->holds_at->len > 0) {
    const Question *question = &rule_case(outcome->rule, outcome->witnesses[0].case_index)->question;
    json_object_set_new(result, "fails_at", widths_array(question, outcome->fails_at));
    json_object_set_new(result, "holds_at", widths_array(question, outcome->holds_at));
  }
}

static json_t *result_object(const Report *report, const Outcome *outcome) {
  g_autoptr(Arena) arena = arena_new();
  const Rule *rule = outcome->rule;
  json_t *result = json_object();
  set_text(result, "name", rule->name);
  set_text(result, "file", rule->span.source->name);
  json_object_set_new(result, "line", json_integer(span_position(rule->span).line));
  set_text(result, "verdict", verdict_name(outcome->verdict));
  set_text(result, "expected", verdict_name(expected_verdict(rule)));
  if (outcome->verdict == VERDICT_PROVED)
    add_proof(arena, report, outcome, result);
  else if (outcome->verdict == VERDICT_UNSOUND)
    add_refutation(arena, outcome, result);
  else
    set_text(result, "reason", outcome->reason);
  return result;
}

static int append_chunk(const char *chunk, size_t size, void *out) {
  g_string_append_len(out, chunk, (gssize)size);
  return 0;
}

void write_json_report(const Report *report, GString *out) {
  json_t *results = json_array();
  for (size_t i = 0; i < report->count; i++)
    json_array_append_new(results, result_object(report, &report->outcomes[i]));
  json_t *root = json_pack("{s:i, s:o}", "version", 1, "results", results);
  json_dump_callback(root, append_chunk, out, JSON_INDENT(2));
  json_decref(root);
  g_string_append_c(out, '\n');
}
