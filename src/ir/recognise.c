// Checks an op of the semantics against its entry, and gives it its meaning where nothing casts doubt on it.
#include "ir/parser.h"
#include "support/suggest.h"

bool parse_flag_names(Scanner *scanner, const FlagGroup *group, uint8_t *flags) {
  const char *const *names = (const char *const *)group->names->pdata;
  do {
    Span word = scan_word(scanner);
    int flag = find_name(names, group->names->len, word);
    if (!word.length)
      return scan_unexpected(scanner, "a flag");
    if (flag < 0 && !span_is(word, "none")) {
      g_autoptr(Arena) arena = arena_new();
      return FAIL(scanner->diagnostics, word, "%s has no flag '%.*s'%s", group->keyword, SPAN_ARGUMENTS(word),
                  hint_among(arena, word, names, group->names->len));
    }
    *flags |= (uint8_t)(flag < 0 ? 0 : 1U << (group->first_bit + (unsigned)flag));
  } while (scan_accept(scanner, ','));
  return true;
}

typedef enum { ATTRIBUTE_KEPT, ATTRIBUTE_DECODED, ATTRIBUTE_WRONG } Decoding;

static Decoding decode_flags(Parser *parser, const FlagGroup *group, Span value, Op *op) {
  if (!group->attribute) {
    bool is_unit = !value.length || span_is(value, "unit");
    op->flags |= (uint8_t)((unsigned)is_unit << group->first_bit);
    return is_unit ? ATTRIBUTE_DECODED : ATTRIBUTE_KEPT;
  }
  size_t length = strlen(group->attribute);
  if (value.length <= length || strncmp(value.start, group->attribute, length) != 0 || value.start[length] != '<')
    return ATTRIBUTE_KEPT;
  Scanner scanner = parser->scanner;
  scanner.next = value.start + length + 1;
  return parse_flag_names(&scanner, group, &op->flags) && scan_expect(&scanner, '>') ? ATTRIBUTE_DECODED
                                                                                     : ATTRIBUTE_WRONG;
}

static Decoding decode_predicate(Parser *parser, const OpDef *def, Attribute attribute, Op *op) {
  Scanner scanner = parser->scanner;
  Span value = expand_alias(parser, attribute.value);
  scanner.next = value.length ? value.start : attribute.name.start;
  uint64_t predicate = 0;
  if (!scan_number(&scanner, def->predicate_count - 1, "the number of a predicate", &predicate))
    return ATTRIBUTE_WRONG;
  if (is_word_character(*scanner.next) && !scan_unexpected(&scanner, "a decimal number"))
    return ATTRIBUTE_WRONG;
  op->predicate = (uint8_t)predicate;
  return ATTRIBUTE_DECODED;
}

static Decoding decode_value(Parser *parser, const OpDef *def, Span value, Draft *draft) {
  // Any other attribute of a poison op may mean that only some lanes are poison.
  if (def->syntax == SYNTAX_POISON)
    return span_is(expand_alias(parser, value), "#ub.poison") ? ATTRIBUTE_DECODED : ATTRIBUTE_KEPT;
  if (draft->op.form != FORM_GENERIC || !value.length)
    return ATTRIBUTE_KEPT;
  TypeId type = 0;
  uint32_t constant = 0;
  if (!interpret_constant(parser, value, &type, &constant))
    return ATTRIBUTE_WRONG;
  draft->op.constant = type == draft_types(parser, draft)[0] ? constant : 0;
  return draft->op.constant ? ATTRIBUTE_DECODED : ATTRIBUTE_KEPT;
}

// What an Op holds itself: each group of flags goes by its index, and these two follow.
enum { NO_SLOT = -1, PREDICATE_SLOT = MAX_FLAGS, VALUE_SLOT };

static int slot_of(const OpDef *def, Span name) {
  if (name.length > 2 && name.start[0] == '"')
    name = (Span){name.source, name.start + 1, name.length - 2};
  for (unsigned i = 0; i < def->group_count; i++)
    if (span_is(name, def->groups[i].property))
      return (int)i;
  if (def->predicate_count && span_is(name, "predicate"))
    return PREDICATE_SLOT;
  return (def->syntax == SYNTAX_CONSTANT || def->syntax == SYNTAX_POISON) && span_is(name, "value") ? VALUE_SLOT
                                                                                                    : NO_SLOT;
}

// One bit for each slot that custom syntax has filled.
static unsigned written_slots(const OpDef *def, const Op *op) {
  unsigned slots = op->form == FORM_GENERIC ? 0 : 1U << PREDICATE_SLOT | (unsigned)(op->constant != 0) << VALUE_SLOT;
  for (unsigned i = 0; i < def->group_count; i++)
    slots |= (unsigned)(flags_in_group(&def->groups[i], op->flags) != 0) << i;
  return slots;
}

static Decoding decode(Parser *parser, const OpDef *def, Attribute attribute, Draft *draft, unsigned *filled) {
  int slot = slot_of(def, attribute.name);
  if (slot == NO_SLOT)
    return ATTRIBUTE_KEPT;
  // Which of the two MLIR takes depends on the syntax.
  if (*filled >> slot & 1) {
    diagnose_error(parser->diagnostics, attribute.name, "the op's '%.*s' is given twice",
                   SPAN_ARGUMENTS(attribute.name));
    return ATTRIBUTE_WRONG;
  }
  *filled |= 1U << slot;
  if (slot == PREDICATE_SLOT)
    return decode_predicate(parser, def, attribute, &draft->op);
  return slot == VALUE_SLOT
             ? decode_value(parser, def, attribute.value, draft)
             : decode_flags(parser, &def->groups[slot], expand_alias(parser, attribute.value), &draft->op);
}

// Moves what the Op itself can hold out of a list. Older files keep it among the attributes, not the properties.
static bool decode_all(Parser *parser, const OpDef *def, Attributes *list, Draft *draft, unsigned *filled) {
  uint32_t kept = 0;
  for (uint32_t i = 0; i < list->count; i++) {
    Decoding decoding = decode(parser, def, list->items[i], draft, filled);
    if (decoding == ATTRIBUTE_WRONG)
      return false;
    if (decoding == ATTRIBUTE_KEPT)
      list->items[kept++] = list->items[i];
  }
  list->count = kept;
  return true;
}

// In MLIR an attribute without a dialect's prefix belongs to the op, and may change what it means: spirv's
// `no_signed_wrap` does.
static bool has_foreign_attribute(const Detail *detail) {
  for (uint32_t i = 0; i < detail->attributes.count; i++)
    if (!memchr(detail->attributes.items[i].name.start, '.', detail->attributes.items[i].name.length))
      return true;
  return detail->properties.count > 0;
}

// From the best to the worst.
typedef enum {
  FIT_EXACT,
  FIT_MEANINGLESS, // the op may take these types, but its entry does not cover them
  FIT_NONE,
} Fit;

static bool has_one_size(const Shape *shape) { return !shape || (!shape->is_dynamic && !shape->has_encoding); }

static Fit fit_shape(const Shape *shape, const Shape *of_result, bool may_be_scalar) {
  if (shape == of_result || (!shape && may_be_scalar))
    return FIT_EXACT;
  return !shape || !of_result || (has_one_size(shape) && has_one_size(of_result)) ? FIT_NONE : FIT_MEANINGLESS;
}

static bool widths_are_legal(Parser *parser, const OpDef *def, const Op *op, const Type *parameters) {
  if (def->one_index && (parameters[def->index_pair[0]].element == ELEMENT_INDEX) ==
                            (parameters[def->index_pair[1]].element == ELEMENT_INDEX))
    return false;
  const Meaning *meaning = def->meanings ? &def->meanings[op->predicate] : NULL;
  if (!meaning || meaning->legal == TRUE_TERM)
    return true;
  static const Bits NO_INPUTS[MEANING_INPUTS];
  uint32_t widths[MAX_TYPE_PARAMETERS];
  for (unsigned i = 0; i < def->type_count; i++)
    widths[i] = parameters[i].width;
  return evaluate(parser->evaluator, term_pool_terms(meaning->pool), meaning->legal + 1, widths,
                  NO_INPUTS)[meaning->legal]
      .word;
}

static Fit fit_types(Parser *parser, const OpDef *def, const Op *op, const TypeId *ids) {
  const TypeTable *types = &parser->module->types;
  unsigned count = def->operand_count + def->result_count;
  for (unsigned i = 0; i < count; i++)
    if (!(type_at(types, ids[i])->element & def->types[op_parameter(def, i)].family->elements))
      return def->other_types ? FIT_MEANINGLESS : FIT_NONE;

  Type parameters[MAX_TYPE_PARAMETERS] = {0};
  const Shape *of_result = type_at(types, ids[def->operand_count])->shape;
  Fit fit = FIT_EXACT;
  for (unsigned i = 0; i < count; i++) {
    const Type *type = type_at(types, ids[i]);
    unsigned parameter = op_parameter(def, i);
    if ((parameters[parameter].scalar && parameters[parameter].scalar != type->scalar) ||
        !parameter_takes(&def->types[parameter], type, type->shape))
      return FIT_NONE;
    parameters[parameter] = *type;
    Fit by_shape = fit_shape(type->shape, of_result, op_broadcasts(def, i));
    fit = MAX(fit, MAX(by_shape, type_has_meaning(type) ? FIT_EXACT : FIT_MEANINGLESS));
  }
  return fit != FIT_EXACT || widths_are_legal(parser, def, op, parameters) ? fit : FIT_NONE;
}

static bool refuse_types(Parser *parser, const OpDef *def, const Draft *draft) {
  g_autoptr(GString) text = g_string_new("(");
  for (uint32_t i = 0; i < def->operand_count + def->result_count; i++)
    g_string_append_printf(text, "%s%s",
                           i == def->operand_count ? ") -> ("
                           : i                     ? ", "
                                                   : "",
                           type_at(&parser->module->types, draft_types(parser, draft)[i])->text);
  return FAIL(parser->diagnostics, draft->name, "type mismatch: %s cannot have the type %s)", def->name, text->str);
}

bool recognise_op(Parser *parser, const OpDef *def, Draft *draft) {
  Op *op = &draft->op;
  Detail *detail = &draft->detail;
  if (op->operand_count != def->operand_count || op->result_count != def->result_count || detail->first_region ||
      detail->successor_count)
    return FAIL(parser->diagnostics, draft->name, "%s has %u operand%s, %u result%s, and no regions or successors",
                def->name, def->operand_count, plural(def->operand_count), def->result_count,
                plural(def->result_count));
  unsigned filled = written_slots(def, op);
  if (!decode_all(parser, def, &detail->properties, draft, &filled) ||
      !decode_all(parser, def, &detail->attributes, draft, &filled))
    return false;
  if (def->predicate_count && !(filled >> PREDICATE_SLOT & 1))
    return FAIL(parser->diagnostics, draft->name, "%s needs a 'predicate'", def->name);
  Fit fit = fit_types(parser, def, op, draft_types(parser, draft));
  if (fit == FIT_NONE)
    return refuse_types(parser, def, draft);

  bool is_constant = def->syntax == SYNTAX_CONSTANT;
  if (fit == FIT_EXACT && !has_foreign_attribute(detail) && (!is_constant || op->constant))
    op->kind = is_constant ? OP_CONSTANT : def->syntax == SYNTAX_POISON ? OP_POISON : OP_COMPUTE;
  // Custom syntax cannot spell every combination of types, and not every constant's has room for attributes.
  bool needs_generic = (fit != FIT_EXACT && op->form == FORM_GENERIC) || detail->properties.count > 0 ||
                       (is_constant && (!op->constant || detail->attributes.count > 0));
  if (op->form != FORM_RAW_CONSTANT)
    op->form = (uint8_t)(needs_generic ? FORM_GENERIC : form_for(parser->module, def));
  return true;
}
