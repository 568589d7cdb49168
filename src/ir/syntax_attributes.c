// The directives for attributes and properties.
#include "ir/syntax.h"
#include "ir/tokens.h"

bool read_attributes(Reading *reading, G_GNUC_UNUSED Span argument) {
  return parse_attributes(reading->parser, &reading->draft->detail.attributes);
}

bool read_keyword_attributes(Reading *reading, G_GNUC_UNUSED Span argument) {
  return parse_keyword_attributes(reading->parser, reading->draft);
}

// An attribute that has no `: type` of its own.
bool read_property(Reading *reading, Span argument) {
  Span value;
  if (!scan_primary(reading->scanner, &value))
    return false;
  add_property(reading, argument, value);
  return true;
}

// Where `@name` is defined, it is held as a string.
bool read_symbol_name(Reading *reading, Span argument) {
  Span symbol;
  if (!scan_symbol(reading->scanner, &symbol))
    return false;
  Span name = {NULL, symbol.start + 1, symbol.length - 1};
  add_printed_property(reading, argument, "\"%s\"", unquoted(reading->parser->arena, name));
  return true;
}

bool give_unit(Reading *reading, Span argument) {
  add_property(reading, argument, NO_SPAN);
  return true;
}

// weights := integer (',' integer)*
bool read_weights(Reading *reading, Span argument) {
  g_autoptr(GArray) weights = g_array_new(FALSE, FALSE, sizeof(int64_t));
  do {
    int64_t weight = 0;
    if (!read_integer(reading, &weight))
      return false;
    g_array_append_val(weights, weight);
  } while (scan_accept(reading->scanner, ','));
  add_array_property(reading, argument, "i32", weights);
  return true;
}
