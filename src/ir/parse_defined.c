// Reads the custom syntax of the ops of the semantics, as each one's entry describes it.
#include "ir/parser.h"
#include "support/suggest.h"

// predicate := (word | string) ','
static bool parse_predicate(Parser *parser, const OpDef *def, Op *op) {
  Scanner *scanner = &parser->scanner;
  bool quoted = scan_accept(scanner, '"');
  Span word = scan_word(scanner);
  int predicate = find_name(def->predicates, def->predicate_count, word);
  if (!word.length)
    return scan_unexpected(scanner, "a predicate");
  if (predicate < 0)
    return FAIL(parser->diagnostics, word, "%s has no predicate '%.*s'%s", def->name, SPAN_ARGUMENTS(word),
                hint_among(parser->arena, word, def->predicates, def->predicate_count));
  op->predicate = (uint8_t)predicate;
  return (!quoted || scan_expect(scanner, '"')) && scan_expect(scanner, ',');
}

// flags := (KEYWORD ['<' names '>'])*
static bool parse_flags(Scanner *scanner, const OpDef *def, Op *op) {
  for (unsigned i = 0; i < def->group_count; i++) {
    const FlagGroup *group = &def->groups[i];
    if (!scan_keyword(scanner, group->keyword))
      continue;
    if (!group->attribute)
      op->flags |= (uint8_t)(1U << group->first_bit);
    else if (!scan_expect(scanner, '<') || !parse_flag_names(scanner, group, &op->flags) || !scan_expect(scanner, '>'))
      return false;
  }
  return true;
}

// Pushes the type of each operand and result. One that is not written has a fixed width, and the shape of those that
// are.
static void push_types(Parser *parser, const OpDef *def, const TypeId *written, const TypeId *parameters, TypeId main) {
  TypeTable *types = &parser->module->types;
  const Shape *shape = type_at(types, main)->shape;
  for (unsigned i = 0; i < def->operand_count + def->result_count; i++) {
    unsigned parameter = op_parameter(def, i);
    TypeId type = written[i] ? written[i] : parameters[parameter];
    if (!type) {
      type = scalar_type(types, ELEMENT_SIGNLESS, def->types[parameter].width);
      type = op_broadcasts(def, i) && def->syntax == SYNTAX_SELECT ? type : shaped_type(types, shape, type);
    }
    push_type(parser, type);
  }
}

// The types after the colon.
static bool parse_written_types(Parser *parser, const OpDef *def) {
  Scanner *scanner = &parser->scanner;
  TypeId written[MAX_OPERANDS + MAX_RESULTS] = {0}, *results = written + def->operand_count;
  TypeId first = parse_type(parser), last = first;
  if (!first)
    return false;
  if (def->syntax == SYNTAX_CAST && !scan_keyword(scanner, "to"))
    return scan_unexpected(scanner, "'to'");
  if (def->syntax == SYNTAX_CAST || (def->syntax == SYNTAX_SELECT && scan_accept(scanner, ','))) {
    written[0] = first;
    results[0] = last = parse_type(parser);
  } else {
    *(def->syntax == SYNTAX_UNIFORM ? written : results) = first;
  }
  for (unsigned i = 1; def->syntax == SYNTAX_RESULTS && last && i < def->result_count; i++)
    results[i] = last = scan_expect(scanner, ',') ? parse_type(parser) : 0;
  if (!last)
    return false;

  TypeId parameters[MAX_TYPE_PARAMETERS] = {0};
  for (unsigned i = def->operand_count + def->result_count; i-- > 0;)
    if (written[i])
      parameters[op_parameter(def, i)] = written[i];
  push_types(parser, def, written, parameters, last);
  return true;
}

static void set_value_property(Parser *parser, Draft *draft, Span value) {
  Attribute property = {{NULL, "value", strlen("value")}, value};
  draft->detail.properties = (Attributes){arena_copy(parser->module->arena, &property, sizeof property), 1};
}

// constant := attributes attribute [':' type]. The second type is for spirv's arrays, whose attribute is a tensor.
static bool parse_constant(Parser *parser, Draft *draft) {
  Scanner *scanner = &parser->scanner;
  Span value;
  TypeId type = 0;
  if (!parse_attributes(parser, &draft->detail.attributes) || !scan_attribute(scanner, &value) ||
      !interpret_constant(parser, value, &type, &draft->op.constant))
    return false;
  if (scan_accept(scanner, ':')) {
    draft->op.constant = 0;
    type = parse_type(parser);
    value = scanned_since(scanner, value.start);
  }
  if (!draft->op.constant) {
    draft->op.form = FORM_RAW_CONSTANT;
    set_value_property(parser, draft, value);
  }
  push_type(parser, type);
  return type != 0;
}

// defined := [predicate] operand (',' operand)* flags attributes ['<' attribute '>'] ':' types
bool parse_defined_op(Parser *parser, const OpDef *def, Draft *draft) {
  Scanner *scanner = &parser->scanner;
  draft->op.form = FORM_DEFINED;
  if (def->syntax == SYNTAX_CONSTANT)
    return parse_constant(parser, draft);
  if (def->predicate_count && !parse_predicate(parser, def, &draft->op))
    return false;
  for (unsigned i = 0; i < def->operand_count; i++)
    if ((i > 0 && !scan_expect(scanner, ',')) || !parse_operand(parser))
      return false;
  if (!parse_flags(scanner, def, &draft->op) || !parse_attributes(parser, &draft->detail.attributes))
    return false;
  if (def->syntax == SYNTAX_POISON && scan_accept(scanner, '<')) {
    Span value;
    if (!scan_attribute(scanner, &value) || !scan_expect(scanner, '>'))
      return false;
    set_value_property(parser, draft, value);
  }
  return scan_expect(scanner, ':') && parse_written_types(parser, def);
}
