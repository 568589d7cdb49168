// The directives for the maps and bounds of the affine dialect.
#include "ir/syntax.h"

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
    return scan_unexpected(scanner, "an affine expression or ']'");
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

// subscripts := [expression (',' expression)*], up to a ']'
bool read_subscripts(Reading *reading, Span argument) {
  g_autoptr(GArray) dimensions = g_array_new(FALSE, FALSE, sizeof(Reference));
  g_autoptr(GArray) symbols = g_array_new(FALSE, FALSE, sizeof(Reference));
  g_autoptr(GString) results = g_string_new("");
  Subscripts subscripts = {dimensions, symbols, results};
  for (const char *end = reading->scanner->next; scan_peek(reading->scanner) != ']'; end = reading->scanner->next) {
    if (results->len > 0 && reading->scanner->next != end)
      g_string_append_c(results, ' ');
    if (!read_subscript_token(reading, &subscripts))
      return false;
  }
  const char *dimension_names = add_map_operands(reading, dimensions, 'd');
  const char *symbol_names = add_map_operands(reading, symbols, 's');
  add_printed_property(reading, argument, "affine_map<(%s)%s%s%s -> (%s)>", dimension_names, symbols->len ? "[" : "",
                       symbol_names, symbols->len ? "]" : "", results->str);
  return true;
}
