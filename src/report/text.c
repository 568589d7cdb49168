// The text report. A failure reads like a compiler's error.
#include "prove/widths.h"
#include "report/explain.h"
#include "report/report.h"

enum { LISTED_WIDTHS = 6, WIDEST_COLUMN = 48 };

typedef struct {
  int left, type;
} Columns;

static char *left_of(const Step *step) {
  return step->expression ? g_strdup_printf("%s = %s", step->name, step->expression) : g_strdup(step->name);
}

static void widen_columns(Columns *columns, const GArray *steps) {
  for (guint i = 0; i < steps->len; i++) {
    const Step *step = &g_array_index(steps, Step, i);
    g_autofree char *left = left_of(step);
    columns->left = MAX(columns->left, (int)MIN(strlen(left), WIDEST_COLUMN));
    columns->type = MAX(columns->type, (int)strlen(step->type));
  }
}

static void append_text(GString *out, const char *text) { append_printable(out, text, strlen(text)); }

static void write_steps(const Palette *colours, const char *heading, const GArray *steps, Columns columns,
                        GString *out) {
  g_string_append_printf(out, "  %s%s%s\n", colours->bold, heading, colours->reset);
  for (guint i = 0; i < steps->len; i++) {
    const Step *step = &g_array_index(steps, Step, i);
    g_autofree char *left = left_of(step);
    g_autofree char *padded = g_strdup_printf("    %-*s : %-*s ", columns.left, left, columns.type, step->type);
    append_text(out, padded);
    bool is_ub = g_strcmp0(step->value, "ub") == 0, is_bad = is_ub || g_strcmp0(step->value, "poison") == 0;
    if (step->value)
      g_string_append_printf(out, "= %s%s%s", is_bad ? colours->red : "", is_ub ? "UB" : step->value,
                             is_bad ? colours->reset : "");
    else
      g_string_append_printf(out, "%s(not reached)%s", colours->faint, colours->reset);
    if (step->extreme)
      g_string_append_printf(out, " (%s)", step->extreme);
    if (step->mark) {
      g_string_append_printf(out, "  %s<-- ", colours->yellow);
      append_text(out, step->mark);
      g_string_append(out, colours->reset);
    }
    g_string_append_c(out, '\n');
  }
}

static void write_witness(Arena *arena, const Palette *colours, const Rule *rule, const Witness *witness,
                          const char *lead, GString *out) {
  Explanation explanation = explain_witness(arena, rule, witness);
  Columns columns = {0, 0};
  widen_columns(&columns, explanation.inputs);
  widen_columns(&columns, explanation.source);
  widen_columns(&columns, explanation.target);
  g_string_append_printf(out, "\n  %s%s%s%s\n\n", colours->bold, lead, explanation.summary, colours->reset);

  const char *widths = widths_text(arena, &explanation.rule_case->question, &witness->widths);
  const char *label = explanation.rule_case->label;
  if (label) {
    append_text(out, arena_printf(arena, "  in the alternative %s", label));
    g_string_append_c(out, '\n');
  }
  if (explanation.inputs->len > 0 || *widths)
    write_steps(colours, arena_printf(arena, "inputs%s%s", *widths ? ", at " : "", widths), explanation.inputs, columns,
                out);
  write_steps(colours, "source", explanation.source, columns, out);
  write_steps(colours, "target", explanation.target, columns, out);
  if (explanation.unnamed_flags->len > 0) {
    g_string_append(out, "\n  A matched op may have flags that the rule does not name. This needs ");
    append_list(out, explanation.unnamed_flags, "and");
    g_string_append(out, ".\n");
  }
}

// "N = 1 to 8, 16 and 32" for one variable, and "(N = 1, M = 2), ..." for several.
static void append_widths(Arena *arena, const Question *question, const GArray *list, GString *out) {
  GPtrArray *words = arena_pointer_array(arena);
  if (question->variable_count == 1)
    g_string_append_printf(out, "%s = ", question->variables[0].name);
  for (guint i = 0; i < list->len; i++) {
    uint32_t first = widths_at(list, i)->of[0], last = first;
    if (question->variable_count > 1) {
      bool is_rest = i == LISTED_WIDTHS;
      g_ptr_array_add(words, is_rest ? arena_printf(arena, "%u more", list->len - i)
                                     : arena_printf(arena, "(%s)", widths_text(arena, question, widths_at(list, i))));
      if (is_rest)
        break;
      continue;
    }
    for (; i + 1 < list->len && widths_at(list, i + 1)->of[0] == last + 1; i++)
      last++;
    g_ptr_array_add(words,
                    first == last ? arena_printf(arena, "%u", first) : arena_printf(arena, "%u to %u", first, last));
  }
  append_list(out, words, "and");
}

static void write_survey(Arena *arena, const Outcome *outcome, GString *out) {
  const Question *question = &rule_case(outcome->rule, outcome->witnesses[0].case_index)->question;
  if (outcome->holds_at->len == 0)
    return;
  g_string_append(out, "\n  The rule fails only at some widths. Of those tried, it fails at ");
  append_widths(arena, question, outcome->fails_at, out);
  g_string_append(out, ", and holds at ");
  append_widths(arena, question, outcome->holds_at, out);
  g_string_append(out, ".\n");
}

static void write_rule_text(const Rule *rule, const Palette *colours, GString *out) {
  g_autofree char *text = g_strndup(rule->text.start, rule->text.length);
  g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
  unsigned number = span_position(rule->op ? rule->span : rule->text).line;
  for (char **line = lines; *line; line++) {
    g_string_append_printf(out, "%s%5u |%s ", colours->faint, number++, colours->reset);
    append_text(out, g_strchomp(*line));
    g_string_append_c(out, '\n');
  }
}

static void write_heading(Arena *arena, const Report *report, const Outcome *outcome, GString *out) {
  const Palette *colours = report->palette;
  const Rule *rule = outcome->rule;
  bool is_expected = outcome->verdict == expected_verdict(rule);
  bool is_decided = outcome->verdict == VERDICT_PROVED || outcome->verdict == VERDICT_UNSOUND;
  const char *colour = !is_decided ? colours->yellow : is_expected ? colours->green : colours->red;
  append_text(out, rule->span.source->name);
  g_string_append_printf(out, ":%u: %s%s:%s %s%s%s", span_position(rule->span).line, colour,
                         verdict_name(outcome->verdict), colours->reset, colours->bold, rule->name, colours->reset);
  if (outcome->verdict == VERDICT_PROVED) {
    Coverage coverage = describe_coverage(arena, outcome, report->index_width);
    g_string_append_printf(out, ", for %s", coverage.scope);
    if (coverage.limits)
      g_string_append_printf(out, " (%s)", coverage.limits);
    g_string_append(out, is_expected ? "" : ", but it is marked as a known-bad rule");
  } else if (outcome->verdict == VERDICT_UNSOUND) {
    g_string_append(out, is_expected ? ", as marked" : "");
  } else {
    g_string_append_printf(out, ": %s", outcome->reason);
  }
  g_string_append_c(out, '\n');
}

void write_text_outcome(const Report *report, const Outcome *outcome, GString *out) {
  g_autoptr(Arena) arena = arena_new();
  bool shows_witness = outcome->witness_count > 0;
  if (shows_witness && out->len > 0 && !g_str_has_suffix(out->str, "\n\n"))
    g_string_append_c(out, '\n');
  write_heading(arena, report, outcome, out);
  if (!shows_witness)
    return;
  write_rule_text(outcome->rule, report->palette, out);
  for (unsigned i = 0; i < outcome->witness_count; i++) {
    const char *lead = outcome->verdict == VERDICT_PROVED ? "Outside that scope it is wrong. "
                       : i                                ? "It also fails in another way. "
                                                          : "";
    write_witness(arena, report->palette, outcome->rule, &outcome->witnesses[i], lead, out);
  }
  write_survey(arena, outcome, out);
  g_string_append_c(out, '\n');
}

static void write_tally(const Report *report, GString *out) {
  static const Verdict ORDER[] = {VERDICT_PROVED, VERDICT_UNSOUND, VERDICT_UNKNOWN, VERDICT_UNSUPPORTED};
  g_string_append_printf(out, "%zu rule%s", report->count, plural(report->count));
  const char *separator = ": ";
  for (size_t i = 0; i < G_N_ELEMENTS(ORDER); i++) {
    size_t all = 0, marked = 0;
    for (size_t j = 0; j < report->count; j++) {
      all += report->outcomes[j].verdict == ORDER[i];
      marked += report->outcomes[j].verdict == ORDER[i] && report->outcomes[j].rule->role == ROLE_KNOWN_BAD;
    }
    if (all == 0)
      continue;
    g_string_append_printf(out, "%s%zu %s", separator, all, verdict_name(ORDER[i]));
    if (marked > 0)
      g_string_append_printf(out, ORDER[i] == VERDICT_UNSOUND ? " (%zu as marked)" : " (%zu marked as known-bad)",
                             marked);
    separator = ", ";
  }
  g_string_append_c(out, '\n');
}

void write_text_report(const Report *report, GString *out) {
  for (size_t i = 0; i < report->count; i++)
    write_text_outcome(report, &report->outcomes[i], out);
  if (!g_str_has_suffix(out->str, "\n\n"))
    g_string_append_c(out, '\n');
  write_tally(report, out);
}
