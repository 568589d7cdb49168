// The directives for the maps and bounds of the affine dialect.
#include "ir/syntax.h"
#include "ir/tokens.h"

// applied-map := (map | set) '(' values ')' ['[' values ']']
bool read_applied_map(Reading *reading, Span argument) {
  return read_property(reading, argument) && follow_pattern(reading, "( $values:index ) ?[ $values:index ] ;");
}

// bound := operand | integer | applied-map
bool read_bound(Reading *reading, Span argument) {
  char first = scan_peek(reading->scanner);
  if (first == '%') {
    add_printed_property(reading, argument, "affine_map<()[s0] -> (s0)>");
    return read_operand(reading, ROLE_INDEX);
  }
  if (first != '-' && !g_ascii_isdigit(first))
    return read_applied_map(reading, argument);
  int64_t bound = 0;
  if (!read_integer(reading, &bound))
    return false;
  add_printed_property(reading, argument, "affine_map<() -> (%" G_GINT64_FORMAT ")>", bound);
  return true;
}

// step := ['step' integer]
bool read_step(Reading *reading, Span argument) {
  int64_t step = 1;
  if (scan_keyword(reading->scanner, "step") && !read_integer(reading, &step))
    return false;
  add_printed_property(reading, argument, "%" G_GINT64_FORMAT " : index", step);
  return true;
}

// The map that subscripts spell with values in place of dimensions and symbols.
typedef struct {
  GArray *dimensions, *symbols; // of Reference
  GString *results;
} Subscripts;

// Its position in the list, or the list's length.
static guint find_reference(const GArray *references, Reference wanted) {
  for (guint i = 0; i < references->len; i++) {
    const Reference *known = &g_array_index(references, Reference, i);
    if (known->index == wanted.index && known->name.length == wanted.name.length &&
        memcmp(known->name.start, wanted.name.start, wanted.name.length) == 0)
      return i;
  }
  return references->len;
}

// A value is a dimension or a symbol throughout, according to where it is first named.
static bool read_subscript_value(Parser *parser, Subscripts *subscripts, bool is_symbol) {
  if (!parse_operand(parser))
    return false;
  Reference reference = parser->references.at[--parser->references.count];
  const GArray *other = is_symbol ? subscripts->dimensions : subscripts->symbols;
  is_symbol ^= find_reference(other, reference) < other->len;
  GArray *list = is_symbol ? subscripts->symbols : subscripts->dimensions;
  guint position = find_reference(list, reference);
  if (position == list->len)
    g_array_append_val(list, reference);
  g_string_append_printf(subscripts->results, "%c%u", is_symbol ? 's' : 'd', position);
  return true;
}

static bool read_subscript_token(Reading *reading, Subscripts *subscripts) {
  Scanner *scanner = reading->scanner;
  const char *start = scan_start(scanner);
  if (*start == '%')
    return read_subscript_value(reading->parser, subscripts, false);
  if (scan_keyword(scanner, "symbol"))
    return scan_expect(scanner, '(') && read_subscript_value(reading->parser, subscripts, true) &&
           scan_expect(scanner, ')');
  int64_t number = 0;
  if (g_ascii_isdigit(*start) && !read_integer(reading, &number))
    return false;
  if (*start && strchr("+-*(),", *start))
    scanner->next++;
  if (scanner->next == start && !scan_keyword(scanner, "floordiv") && !scan_keyword(scanner, "ceildiv") &&
      !scan_keyword(scanner, "mod"))
    return scan_unexpected(scanner, "an affine expression");
  g_string_append_len(subscripts->results, start, scanner->next - start);
  return true;
}

// Makes operands of the values, and returns their names in the map.
static const char *add_map_operands(Reading *reading, const GArray *references, char letter) {
  g_autoptr(GString) names = g_string_new("");
  for (guint i = 0; i < references->len; i++) {
    TABLE_APPEND(reading->parser->references, g_array_index(references, Reference, i));
    g_array_append_vals(reading->operands, &(Slot){.role = ROLE_INDEX}, 1);
    g_string_append_printf(names, "%s%c%u", i ? ", " : "", letter, i);
  }
  return arena_string(reading->parser->arena, names->str, names->len);
}

// expressions := [expression (',' expression)*], up to a closing bracket. With `is_single`, a ',' ends it too.
// Returns how many there are, or -1.
static int read_expressions(Reading *reading, Subscripts *subscripts, bool is_single) {
  Scanner *scanner = reading->scanner;
  int count = 0, depth = 0;
  for (const char *end = scan_start(scanner);; end = scanner->next) {
    char next = scan_peek(scanner);
    if (depth == 0 && (next == ']' || next == ')' || (next == ',' && is_single)))
      return count;
    g_string_append(subscripts->results, count == 0 && subscripts->results->len ? ", " : "");
    g_string_append(subscripts->results, scanner->next != end ? " " : "");
    count += count == 0 || next == ',';
    depth += (next == '(') - (next == ')');
    if (!read_subscript_token(reading, subscripts))
      return -1;
  }
}

static void add_map(Reading *reading, const Subscripts *subscripts, Span name) {
  const char *dimensions = add_map_operands(reading, subscripts->dimensions, 'd');
  const char *symbols = add_map_operands(reading, subscripts->symbols, 's');
  add_printed_property(reading, name, "affine_map<(%s)%s%s%s -> (%s)>", dimensions, *symbols ? "[" : "", symbols,
                       *symbols ? "]" : "", subscripts->results->str);
}

bool read_subscripts(Reading *reading, Span argument) {
  g_autoptr(GArray) dimensions = g_array_new(FALSE, FALSE, sizeof(Reference));
  g_autoptr(GArray) symbols = g_array_new(FALSE, FALSE, sizeof(Reference));
  g_autoptr(GString) results = g_string_new("");
  Subscripts subscripts = {dimensions, symbols, results};
  if (read_expressions(reading, &subscripts, false) < 0)
    return false;
  add_map(reading, &subscripts, argument);
  return true;
}

// groups := group (',' group)*, with group := expression | KEYWORD '(' expressions ')'
static bool read_bound_groups(Reading *reading, const char *keyword, const char *map, const char *groups) {
  g_autoptr(GArray) dimensions = g_array_new(FALSE, FALSE, sizeof(Reference));
  g_autoptr(GArray) symbols = g_array_new(FALSE, FALSE, sizeof(Reference));
  g_autoptr(GString) results = g_string_new("");
  g_autoptr(GString) sizes = g_string_new("");
  Subscripts subscripts = {dimensions, symbols, results};
  for (guint i = 0; i < reading->inductions->len; i++) {
    if (i > 0 && !scan_expect(reading->scanner, ','))
      return false;
    bool is_group = scan_keyword(reading->scanner, keyword);
    int size = is_group && !scan_expect(reading->scanner, '(') ? -1 : read_expressions(reading, &subscripts, !is_group);
    if (size <= 0 || (is_group && !scan_expect(reading->scanner, ')')))
      return size == 0 && scan_unexpected(reading->scanner, "a bound");
    g_string_append_printf(sizes, "%s%d", i ? ", " : "", size);
  }
  add_map(reading, &subscripts, span_of(map));
  add_printed_property(reading, span_of(groups), "dense<[%s]> : tensor<%uxi32>", sizes->str, reading->inductions->len);
  return true;
}

// steps := ['step' '(' integer (',' integer)* ')'], one for each induction variable
static bool read_steps(Reading *reading) {
  bool is_written = scan_keyword(reading->scanner, "step");
  g_autoptr(GString) steps = g_string_new("");
  for (guint i = 0; i < reading->inductions->len; i++) {
    int64_t step = 1;
    if (is_written && (!scan_expect(reading->scanner, i ? ',' : '(') || !read_integer(reading, &step)))
      return false;
    g_string_append_printf(steps, "%s%" G_GINT64_FORMAT, i ? ", " : "", step);
  }
  add_printed_property(reading, span_of("steps"), "[%s]", steps->str);
  return !is_written || scan_expect(reading->scanner, ')');
}

// parallel-bounds := '(' groups ')' 'to' '(' groups ')' steps
bool read_parallel_bounds(Reading *reading, G_GNUC_UNUSED Span argument) {
  return follow_pattern(reading, "(") && read_bound_groups(reading, "max", "lowerBoundsMap", "lowerBoundsGroups") &&
         follow_pattern(reading, ") to (") &&
         read_bound_groups(reading, "min", "upperBoundsMap", "upperBoundsGroups") && follow_pattern(reading, ")") &&
         read_steps(reading);
}

// reductions := ['reduce' '(' string (',' string)* ')']
bool read_reductions(Reading *reading, Span argument) {
  // In the order of their numbers.
  static const char *const KINDS[] = {"addf",     "addi",    "andi", "assign", "maximumf", "maxnumf", "maxs", "maxu",
                                      "minimumf", "minnumf", "mins", "minu",   "mulf",     "muli",    "ori",  "xori"};
  Scanner *scanner = reading->scanner;
  g_autoptr(GString) kinds = g_string_new("");
  bool is_written = scan_keyword(scanner, "reduce");
  if (is_written && !scan_expect(scanner, '('))
    return false;
  for (bool more = is_written; more; more = scan_accept(scanner, ',')) {
    Span text;
    if (!scan_string(scanner, &text))
      return false;
    int kind = find_name(KINDS, G_N_ELEMENTS(KINDS), (Span){NULL, text.start + 1, text.length - 2});
    if (kind < 0)
      return FAIL(reading->parser->diagnostics, text, "expected a reduction such as \"addf\"");
    g_string_append_printf(kinds, "%s%d", kinds->len ? ", " : "", kind);
  }
  add_printed_property(reading, argument, "[%s]", kinds->str);
  return !is_written || scan_expect(scanner, ')');
}
