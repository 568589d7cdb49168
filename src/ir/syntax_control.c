// The directives for branches, loops and regions.
#include "ir/syntax.h"
#include "ir/tokens.h"

// successor := '^name' ['(' typed-values ')']
bool read_successor(Reading *reading, G_GNUC_UNUSED Span argument) {
  BlockId block = parse_successor(reading->parser);
  g_array_append_val(reading->successors, block);
  if (!block || !scan_accept(reading->scanner, '('))
    return block != 0;
  return follow_pattern(reading, "$typed_values )");
}

// case := integer ':' successor
static bool read_case(Reading *reading, GString *values, GArray *sizes) {
  Span value;
  if (scan_peek(reading->scanner) != '-' && !g_ascii_isdigit(scan_peek(reading->scanner)))
    return scan_unexpected(reading->scanner, "an integer");
  int64_t size = -(int64_t)reading->operands->len;
  if (!scan_primary(reading->scanner, &value) || !follow_pattern(reading, ": $successor"))
    return false;
  g_string_append_printf(values, "%s%.*s", sizes->len ? ", " : "", SPAN_ARGUMENTS(value));
  size += reading->operands->len;
  g_array_append_val(sizes, size);
  return true;
}

// cases := [case (',' case)*], up to a ']'. The values have the op's first type.
bool read_cases(Reading *reading, G_GNUC_UNUSED Span argument) {
  g_autoptr(GString) values = g_string_new("");
  g_autoptr(GArray) sizes = g_array_new(FALSE, FALSE, sizeof(int64_t));
  for (bool more = scan_peek(reading->scanner) != ']'; more; more = scan_accept(reading->scanner, ','))
    if (!read_case(reading, values, sizes))
      return false;
  add_array_property(reading, span_of("case_operand_segments"), "i32", sizes);
  if (sizes->len > 0)
    add_printed_property(reading, span_of("case_values"), "dense<[%s]> : vector<%ux%s>", values->str, sizes->len,
                         type_at(&reading->parser->module->types, reading->first_type)->text);
  return true;
}

// inductions := '%name' (',' '%name')*
bool read_inductions(Reading *reading, G_GNUC_UNUSED Span argument) {
  do {
    Span name;
    if (!scan_name(reading->scanner, '%', "an induction variable such as %i", &name))
      return false;
    g_array_append_val(reading->inductions, name);
  } while (scan_accept(reading->scanner, ','));
  return true;
}

// assignments := [assignment (',' assignment)*], with assignment := '%name' '=' operand
bool read_assignments(Reading *reading, G_GNUC_UNUSED Span argument) {
  Scanner *scanner = reading->scanner;
  for (bool more = scan_peek(scanner) != ')'; more; more = scan_accept(scanner, ',')) {
    Span name;
    if (!scan_name(scanner, '%', "an argument such as %x", &name) || !scan_expect(scanner, '=') ||
        !read_operand(reading, ROLE_LISTED))
      return false;
    g_array_index(reading->operands, Slot, reading->operands->len - 1).argument = name;
  }
  return true;
}

// Of Argument: what the op's header has named for its first region.
static GArray *header_arguments(Reading *reading) {
  GArray *arguments = g_array_new(FALSE, FALSE, sizeof(Argument));
  for (guint i = 0; i < reading->inductions->len; i++) {
    Parameter parameter = {.type = type_of_slot(reading, (Slot){.role = ROLE_FIRST})};
    g_array_append_vals(arguments, &(Argument){g_array_index(reading->inductions, Span, i), parameter}, 1);
  }
  for (guint i = 0; i < reading->operands->len; i++) {
    const Slot *slot = &g_array_index(reading->operands, Slot, i);
    if (slot->argument.length)
      g_array_append_vals(arguments, &(Argument){slot->argument, {.type = slot->type}}, 1);
  }
  return arguments;
}

static void ensure_terminator(Reading *reading, RegionId region, Span terminator) {
  Module *module = reading->parser->module;
  BlockId block = module->regions.at[region].first;
  if (!block)
    block = module->regions.at[region].first = module_add_block(module);
  while (module->blocks.at[block].next)
    block = module->blocks.at[block].next;
  uint32_t name = module_intern_name(module, terminator);
  OpId last = module->blocks.at[block].last;
  if (last && op_at(module, last)->name == name)
    return;
  OpId id = module_add_op(module, (Op){.name = name}, NULL, NULL);
  op_insert(module, id, block, 0);
  note_op_origin(module, id, reading->draft->name);
}

static RegionId parse_terminated_region(Reading *reading, const GArray *arguments, Span terminator) {
  RegionId region = parse_region(reading->parser, arguments, NULL, false);
  if (region && terminator.length)
    ensure_terminator(reading, region, terminator);
  return region;
}

bool read_region(Reading *reading, Span argument) {
  g_autoptr(GArray) arguments = reading->last_region ? NULL : header_arguments(reading);
  RegionId region = parse_terminated_region(reading, arguments, argument);
  if (region)
    add_region(reading, region);
  return region != 0;
}

// regions := region (',' region)*
bool read_regions(Reading *reading, Span argument) {
  do {
    if (!read_region(reading, argument))
      return false;
  } while (scan_accept(reading->scanner, ','));
  return true;
}

// An `else` that is left out is a region without a block.
bool give_second_region(Reading *reading, G_GNUC_UNUSED Span argument) {
  if (reading->last_region == reading->draft->detail.first_region)
    add_region(reading, module_add_region(reading->parser->module));
  return true;
}

// case-regions := ('case' integer region)* 'default' region. The default is the op's first region.
bool read_case_regions(Reading *reading, Span argument) {
  g_autoptr(GArray) values = g_array_new(FALSE, FALSE, sizeof(int64_t));
  while (scan_keyword(reading->scanner, "case")) {
    int64_t value = 0;
    if (!read_integer(reading, &value) || !read_region(reading, NO_SPAN))
      return false;
    g_array_append_val(values, value);
  }
  add_array_property(reading, span_of("cases"), "i64", values);
  RegionId fallback = follow_pattern(reading, "default") ? parse_terminated_region(reading, NULL, argument) : 0;
  if (!fallback)
    return false;
  reading->parser->module->regions.at[fallback].next = reading->draft->detail.first_region;
  reading->draft->detail.first_region = fallback;
  return true;
}
