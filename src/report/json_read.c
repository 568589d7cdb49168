// The reverse of json.c. A field that it does not know is passed over, since later versions add some.
#include "report/json.h"
#include "report/merge.h"

typedef enum { OPTIONAL, REQUIRED } Need;

// After a fault, reading goes on with empty values, so that no caller needs to check.
typedef struct {
  Arena *arena;
  const char *fault; // the first
} Reader;

static void require(Reader *reader, bool holds, const char *key) {
  if (!holds && !reader->fault)
    reader->fault = arena_printf(reader->arena, "'%s' is missing or malformed", key);
}

static json_t *field(Reader *reader, const json_t *object, const char *key, json_type type, Need need) {
  json_t *value = json_object_get(object, key);
  bool fits = value && json_typeof(value) == type;
  require(reader, fits || (!value && need == OPTIONAL), key);
  return fits ? value : NULL;
}

static const char *text_at(Reader *reader, const json_t *object, const char *key, Need need) {
  const char *text = json_string_value(field(reader, object, key, JSON_STRING, need));
  return text || need == OPTIONAL ? text : "";
}

static unsigned number_of(Reader *reader, const json_t *value, const char *key) {
  json_int_t number = json_integer_value(value);
  require(reader, (!value || json_is_integer(value)) && number >= 0 && number <= G_MAXINT, key);
  return (unsigned)number;
}

static unsigned number_at(Reader *reader, const json_t *object, const char *key, Need need) {
  return number_of(reader, field(reader, object, key, JSON_INTEGER, need), key);
}

static GPtrArray *strings_at(Reader *reader, const json_t *object, const char *key, Need need) {
  const json_t *array = field(reader, object, key, JSON_ARRAY, need);
  GPtrArray *strings = arena_pointer_array(reader->arena);
  for (size_t i = 0; i < json_array_size(array); i++) {
    const char *text = json_string_value(json_array_get(array, i));
    require(reader, text, key);
    g_ptr_array_add(strings, (void *)text);
  }
  return strings;
}

static GArray *read_widths(Reader *reader, json_t *object) {
  GArray *widths = arena_array(reader->arena, sizeof(NamedWidth));
  const char *name = NULL;
  json_t *width = NULL;
  json_object_foreach(object, name, width) {
    g_array_append_vals(widths, &(NamedWidth){name, number_of(reader, width, "widths")}, 1);
  }
  return widths;
}

static GPtrArray *widths_list_at(Reader *reader, const json_t *object, const char *key) {
  const json_t *array = field(reader, object, key, JSON_ARRAY, REQUIRED);
  GPtrArray *list = arena_pointer_array(reader->arena);
  require(reader, json_array_size(array) > 0, key);
  for (size_t i = 0; i < json_array_size(array); i++) {
    GArray *widths = read_widths(reader, json_array_get(array, i));
    require(reader, widths->len > 0, key);
    g_ptr_array_add(list, widths);
  }
  return list;
}

static GArray *steps_at(Reader *reader, const json_t *object, const char *key) {
  const json_t *array = field(reader, object, key, JSON_ARRAY, REQUIRED);
  GArray *steps = arena_array(reader->arena, sizeof(Step));
  bool are_inputs = strcmp(key, "inputs") == 0;
  for (size_t i = 0; i < json_array_size(array); i++) {
    const json_t *item = json_array_get(array, i);
    Step step = {.name = text_at(reader, item, "name", are_inputs ? REQUIRED : OPTIONAL),
                 .expression = text_at(reader, item, "expression", OPTIONAL),
                 .type = text_at(reader, item, "type", are_inputs ? REQUIRED : OPTIONAL),
                 .value = text_at(reader, item, "value", OPTIONAL),
                 .extreme = text_at(reader, item, "extreme", OPTIONAL),
                 .mark = text_at(reader, item, "mark", OPTIONAL),
                 .operands = strings_at(reader, item, "operands", OPTIONAL),
                 .line = number_at(reader, item, "line", OPTIONAL)};
    require(reader, step.name || step.expression, key);
    g_array_append_val(steps, step);
  }
  return steps;
}

static void add_explanation(Reader *reader, const json_t *object, Finding *finding) {
  const char *kind_name = text_at(reader, object, "kind", REQUIRED);
  FailureKind kind = 0;
  while (kind < FAILURE_KINDS && strcmp(kind_name, failure_kind_name(kind)) != 0)
    kind++;
  require(reader, kind < FAILURE_KINDS, "kind");
  require(reader, finding->explanation_count < FAILURE_KINDS, "more_counterexamples");
  if (reader->fault)
    return;
  finding->explanations[finding->explanation_count++] =
      (Explanation){.kind = kind,
                    .summary = text_at(reader, object, "summary", REQUIRED),
                    .alternative = text_at(reader, object, "alternative", OPTIONAL),
                    .widths = read_widths(reader, field(reader, object, "widths", JSON_OBJECT, REQUIRED)),
                    .inputs = steps_at(reader, object, "inputs"),
                    .source = steps_at(reader, object, "source"),
                    .target = steps_at(reader, object, "target"),
                    .before = strings_at(reader, object, "before", REQUIRED),
                    .after = strings_at(reader, object, "after", REQUIRED),
                    .before_names = strings_at(reader, object, "before_names", OPTIONAL),
                    .after_names = strings_at(reader, object, "after_names", OPTIONAL),
                    .target_input_names = strings_at(reader, object, "target_input_names", OPTIONAL),
                    .unnamed_flags = strings_at(reader, object, "unnamed_flags", OPTIONAL)};
}

static void read_proof(Reader *reader, const json_t *result, Finding *finding) {
  finding->coverage =
      (Coverage){json_is_true(json_object_get(result, "every_width")), text_at(reader, result, "scope", REQUIRED),
                 text_at(reader, result, "limits", OPTIONAL)};
  finding->is_unchanged = json_is_true(json_object_get(result, "unchanged"));
  const json_t *outside = field(reader, result, "fails_outside_scope", JSON_OBJECT, OPTIONAL);
  if (outside)
    add_explanation(reader, outside, finding);
}

static void read_failure(Reader *reader, const json_t *result, Finding *finding) {
  bool is_unsound = finding->verdict == VERDICT_UNSOUND;
  finding->reason = text_at(reader, result, "reason", is_unsound ? OPTIONAL : REQUIRED);
  const json_t *first = field(reader, result, "counterexample", JSON_OBJECT, is_unsound ? REQUIRED : OPTIONAL);
  if (!first)
    return;
  add_explanation(reader, first, finding);
  const json_t *more = field(reader, result, "more_counterexamples", JSON_ARRAY, OPTIONAL);
  for (size_t i = 0; i < json_array_size(more); i++)
    add_explanation(reader, json_array_get(more, i), finding);
  if (json_object_get(result, "holds_at")) {
    finding->fails_at = widths_list_at(reader, result, "fails_at");
    finding->holds_at = widths_list_at(reader, result, "holds_at");
  }
}

static void read_advice(Reader *reader, const json_t *result, Finding *finding) {
  const json_t *array = field(reader, result, advice_key(finding), JSON_ARRAY, OPTIONAL);
  finding->advice = ARENA_NEW(reader->arena, Advice, json_array_size(array));
  for (; finding->advice_count < json_array_size(array); finding->advice_count++) {
    const json_t *item = json_array_get(array, finding->advice_count);
    finding->advice[finding->advice_count] =
        (Advice){text_at(reader, item, "change", REQUIRED), text_at(reader, item, "rule", REQUIRED),
                 text_at(reader, item, "scope", REQUIRED), number_at(reader, item, "percent_kept", OPTIONAL)};
  }
}

static Finding read_finding(Reader *reader, const json_t *result) {
  const char *quote = text_at(reader, result, "quote", OPTIONAL),
             *state = text_at(reader, result, "baseline", OPTIONAL);
  Finding finding = {.name = text_at(reader, result, "name", REQUIRED),
                     .file = text_at(reader, result, "file", REQUIRED),
                     .line = number_at(reader, result, "line", REQUIRED),
                     .quote_line = number_at(reader, result, "quote_line", OPTIONAL),
                     .method = text_at(reader, result, "method", OPTIONAL),
                     .seconds = json_number_value(json_object_get(result, "seconds")),
                     .is_timed = json_is_number(json_object_get(result, "seconds")),
                     .expected = VERDICT_PROVED,
                     .baseline = g_strcmp0(state, "known") == 0   ? BASELINE_KNOWN
                                 : g_strcmp0(state, "fixed") == 0 ? BASELINE_FIXED
                                                                  : BASELINE_ABSENT};
  const Source *source = source_from_string(reader->arena, finding.file, quote ? quote : "");
  finding.is_crash = json_is_true(json_object_get(result, "crash"));
  finding.quote = (Span){source, source->text, source->length};
  const char *expected = text_at(reader, result, "expected", OPTIONAL);
  require(reader, verdict_from_name(text_at(reader, result, "verdict", REQUIRED), &finding.verdict), "verdict");
  require(reader,
          !expected || (verdict_from_name(expected, &finding.expected) &&
                        (finding.expected == VERDICT_PROVED || finding.expected == VERDICT_UNSOUND)),
          "expected");
  (finding.verdict == VERDICT_PROVED ? read_proof : read_failure)(reader, result, &finding);
  read_advice(reader, result, &finding);
  return finding;
}

static const Shard *read_shard(Reader *reader, const json_t *object, size_t count) {
  const json_t *positions = field(reader, object, "positions", JSON_ARRAY, REQUIRED);
  Shard shard = {number_at(reader, object, "index", REQUIRED), number_at(reader, object, "count", REQUIRED),
                 text_at(reader, object, "run", REQUIRED), ARENA_NEW(reader->arena, unsigned, count)};
  require(reader, shard.index >= 1 && shard.index <= shard.count && json_array_size(positions) == count, "shard");
  for (size_t i = 0; i < count; i++)
    shard.positions[i] = number_of(reader, json_array_get(positions, i), "positions");
  return arena_copy(reader->arena, &shard, sizeof shard);
}

static Report read_report(Reader *reader, const json_t *root) {
  if (number_at(reader, root, "version", REQUIRED) != 1 && !reader->fault)
    reader->fault = "only version 1 can be read";
  const json_t *results = field(reader, root, "results", JSON_ARRAY, REQUIRED);
  const json_t *shard = field(reader, root, "shard", JSON_OBJECT, OPTIONAL);
  const char *subject = text_at(reader, root, "subject", OPTIONAL);
  Report report = {.findings = ARENA_NEW(reader->arena, Finding, json_array_size(results)),
                   .count = json_array_size(results),
                   .subject = subject && g_strv_contains((const char *[]){"rule", "function", "finding", NULL}, subject)
                                  ? subject
                                  : "result",
                   .unread = number_at(reader, root, "unread", OPTIONAL),
                   .is_filtered = json_is_true(json_object_get(root, "filtered")),
                   .shard = shard ? read_shard(reader, shard, json_array_size(results)) : NULL};
  for (size_t i = 0; i < report.count && !reader->fault; i++) {
    report.findings[i] = read_finding(reader, json_array_get(results, i));
    if (reader->fault)
      reader->fault = arena_printf(reader->arena, "in result %zu, %s", i + 1, reader->fault);
  }
  return report;
}

static void free_json(void *root) { json_decref(root); }

bool read_json_reports(Arena *arena, const Source *source, GArray *reports, Diagnostics *diagnostics) {
  const char *at = source->text, *end = at + source->length;
  do {
    json_error_t error;
    json_t *root = json_loadb(at, (size_t)(end - at), JSON_DISABLE_EOF_CHECK | JSON_REJECT_DUPLICATES, &error);
    if (!root)
      return FAIL(diagnostics, ((Span){source, MIN(at + MAX(error.position - 1, 0), end), 0}),
                  "this is not a report made with --format json: %s", error.text);
    Reader reader = {arena, NULL};
    Report report = read_report(&reader, arena_adopt(arena, root, free_json));
    if (reader.fault)
      return FAIL(diagnostics, ((Span){source, at, 1}), "this is not a report of Assay's: %s", reader.fault);
    g_array_append_val(reports, report);
    at += error.position;
    at += strspn(at, " \t\n");
  } while (at < end);
  return true;
}
