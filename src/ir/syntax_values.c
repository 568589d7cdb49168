// The directives for operands, results and their types.
#include "ir/syntax.h"
#include "support/suggest.h"

static Role role_named(Span name) {
  static const char *const NAMES[] = {"listed", "first", "second", "element", "index", "i1"};
  return (Role)find_name(NAMES, G_N_ELEMENTS(NAMES), name);
}

bool read_operand(Reading *reading, Role role) {
  g_array_append_vals(reading->operands, &(Slot){.role = role}, 1);
  return parse_operand(reading->parser);
}

bool read_value(Reading *reading, Span argument) { return read_operand(reading, role_named(argument)); }

// values := [operand (',' operand)*]
bool read_values(Reading *reading, Span argument) {
  if (scan_peek(reading->scanner) != '%')
    return true;
  do {
    if (!read_value(reading, argument))
      return false;
  } while (scan_accept(reading->scanner, ','));
  return true;
}

bool read_type(Reading *reading, Span argument) {
  const char *start = scan_start(reading->scanner);
  TypeId type = parse_type(reading->parser);
  if (role_named(argument) == ROLE_FIRST) {
    reading->first_type = type;
    reading->first_type_text = scanned_since(reading->scanner, start);
  } else {
    reading->second_type = type;
  }
  return type != 0;
}

bool give_result(Reading *reading, Span argument) {
  g_array_append_vals(reading->results, &(Slot){.role = role_named(argument)}, 1);
  return true;
}

static bool awaits_type(const Slot *slot) { return slot->role == ROLE_LISTED && !slot->type; }

// Gives the first `count` types of the parser's stack to the operands that await a list of types.
static bool type_operands(Reading *reading, uint32_t count, const char *start) {
  uint32_t awaiting = 0;
  while (awaiting < reading->operands->len &&
         awaits_type(&g_array_index(reading->operands, Slot, reading->operands->len - awaiting - 1)))
    awaiting++;
  if (awaiting != count)
    return FAIL(reading->parser->diagnostics, scanned_since(reading->scanner, start),
                "expected %u type%s, one for each value, but found %u", awaiting, plural(awaiting), count);
  for (uint32_t i = 0; i < count; i++)
    g_array_index(reading->operands, Slot, reading->operands->len - count + i).type =
        draft_types(reading->parser, reading->draft)[i];
  return true;
}

// Makes results of the types on the parser's stack from `first` on, and drops all that the op has pushed.
static bool take_results(Reading *reading, uint32_t first) {
  Parser *parser = reading->parser;
  for (uint32_t i = first; i < draft_type_count(parser, reading->draft); i++)
    g_array_append_vals(reading->results, &(Slot){.type = draft_types(parser, reading->draft)[i]}, 1);
  parser->words.count = reading->draft->first_type;
  return true;
}

// typed-values := [values ':' types]
bool read_typed_values(Reading *reading, G_GNUC_UNUSED Span argument) {
  if (scan_peek(reading->scanner) != '%')
    return true;
  if (!follow_pattern(reading, "$values:listed :"))
    return false;
  const char *start = scan_start(reading->scanner);
  bool parsed = parse_types(reading->parser);
  uint32_t count = draft_type_count(reading->parser, reading->draft);
  return parsed && type_operands(reading, count, start) && take_results(reading, count);
}

// result-types := type | '(' [types] ')'
static bool parse_result_types(Parser *parser) {
  Scanner *scanner = &parser->scanner;
  if (scan_accept(scanner, '('))
    return scan_accept(scanner, ')') || (parse_types(parser) && scan_expect(scanner, ')'));
  TypeId type = parse_type(parser);
  push_type(parser, type);
  return type != 0;
}

bool read_results(Reading *reading, G_GNUC_UNUSED Span argument) {
  return parse_result_types(reading->parser) && take_results(reading, 0);
}

bool read_result_list(Reading *reading, G_GNUC_UNUSED Span argument) {
  return parse_types(reading->parser) && take_results(reading, 0);
}

// The types of a loop's initial values are those of its results.
bool read_carried_types(Reading *reading, G_GNUC_UNUSED Span argument) {
  const char *start = scan_start(reading->scanner);
  return parse_result_types(reading->parser) &&
         type_operands(reading, draft_type_count(reading->parser, reading->draft), start) && take_results(reading, 0);
}

bool read_function_type(Reading *reading, G_GNUC_UNUSED Span argument) {
  const char *start = scan_start(reading->scanner);
  uint32_t inputs = 0;
  return parse_function_type(reading->parser, &inputs) && type_operands(reading, inputs, start) &&
         take_results(reading, inputs);
}

// The operands since the last segment are one entry of `operandSegmentSizes`.
bool end_segment(Reading *reading, G_GNUC_UNUSED Span argument) {
  int64_t size = reading->operands->len - reading->segment_start;
  g_array_append_val(reading->segment_sizes, size);
  reading->segment_start = reading->operands->len;
  return true;
}
