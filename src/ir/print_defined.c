// Prints the ops of the semantics: their custom syntax, and their own properties in generic form.
#include "ir/printer.h"

static void put_integer(Printer *printer, const Type *type, Bits bits) {
  bool is_signed = type->element != ELEMENT_UNSIGNED;
  if (type->width == 1 && type->element == ELEMENT_SIGNLESS) {
    put(printer, bits.word ? "true" : "false");
  } else if (type->width > 64) {
    bits_append_decimal(printer->out, bits, type->width, is_signed);
  } else {
    bool negative = is_signed && word_signed(bits.word, type->width) < 0;
    put(printer, negative ? "-" : "");
    put_number(printer, negative ? -bits.word & word_mask(type->width) : bits.word);
  }
}

// Returns the lane after the last one printed.
static const Bits *put_list(Printer *printer, const Type *type, const Bits *lane, guint dimension) {
  const GArray *sizes = type->shape->sizes;
  if (dimension == sizes->len) {
    put_integer(printer, type, *lane);
    return lane + 1;
  }
  for (uint64_t i = 0; i < g_array_index(sizes, uint64_t, dimension); i++) {
    put(printer, i ? ", " : "[");
    lane = put_list(printer, type, lane, dimension + 1);
  }
  put(printer, "]");
  return lane;
}

static void put_constant(Printer *printer, const Op *op) {
  const Constant *constant = op_constant(printer->module, op);
  const Type *type = value_type(printer->module, op->first_result);
  if (type->shape) {
    put(printer, "dense<");
    put_list(printer, type, constant->lanes, constant->lane_count > 1 ? 0 : type->shape->sizes->len);
    put(printer, ">");
  } else {
    put_integer(printer, type, constant->lanes[0]);
  }
  if (type->shape || type->width != 1 || type->element != ELEMENT_SIGNLESS) {
    put(printer, " : ");
    put_type(printer, type);
  }
}

// `<nsw, nuw>`
static void put_flag_names(Printer *printer, const Op *op, const FlagGroup *group) {
  const char *separator = "<";
  for (guint i = 0; i < group->names->len; i++) {
    if (flags_in_group(group, op->flags) >> i & 1) {
      put(printer, separator);
      put(printer, group->names->pdata[i]);
      separator = ", ";
    }
  }
  put(printer, ">");
}

bool print_own_properties(Printer *printer, const Op *op, const char *opening) {
  const OpDef *def = op_def(printer->module, op);
  const char *separator = opening;
  for (unsigned i = 0; def && i < def->group_count; i++) {
    const FlagGroup *group = &def->groups[i];
    if (!flags_in_group(group, op->flags))
      continue;
    g_string_append_printf(printer->out, "%s%s", separator, group->property);
    if (group->attribute) {
      g_string_append_printf(printer->out, " = %s", group->attribute);
      put_flag_names(printer, op, group);
    }
    separator = ", ";
  }
  if (def && def->predicate_count) {
    g_string_append_printf(printer->out, "%spredicate = %u : i64", separator, op->predicate);
    separator = ", ";
  }
  if (op->constant) {
    g_string_append_printf(printer->out, "%svalue = ", separator);
    put_constant(printer, op);
    separator = ", ";
  }
  return separator != opening;
}

static void put_written_types(Printer *printer, const Op *op, Syntax syntax) {
  const Module *module = printer->module;
  const Type *first = op->operand_count ? value_type(module, op_operand(module, op, 0)) : NULL;
  bool is_lone_condition = syntax == SYNTAX_SELECT && first && first->element && !first->shape;
  if (first && syntax != SYNTAX_RESULTS && !is_lone_condition) {
    put_type(printer, first);
    if (syntax == SYNTAX_UNIFORM)
      return;
    put(printer, syntax == SYNTAX_CAST ? " to " : ", ");
  }
  for (uint32_t i = 0; i < op->result_count; i++) {
    put(printer, i ? ", " : "");
    put_type(printer, value_type(module, op->first_result + i));
  }
}

void print_defined_op(Printer *printer, const Op *op) {
  const OpDef *def = op_def(printer->module, op);
  const Detail *detail = op_detail(printer->module, op);
  put(printer, def->name);
  if (op->form == FORM_RAW_CONSTANT) {
    put_attributes(printer, " ", detail->attributes);
    put_span(printer, " ", detail->properties.items[0].value);
    return;
  }
  if (op->constant || op->operand_count > 0)
    put(printer, " ");
  if (op->constant) {
    put_constant(printer, op);
    return;
  }
  if (def->predicate_count) {
    put(printer, def->predicates[op->predicate]);
    put(printer, ", ");
  }
  put_operands(printer, op, 0);
  for (unsigned i = 0; op->flags && i < def->group_count; i++) {
    if (!flags_in_group(&def->groups[i], op->flags))
      continue;
    put(printer, " ");
    put(printer, def->groups[i].keyword);
    if (def->groups[i].attribute)
      put_flag_names(printer, op, &def->groups[i]);
  }
  put_attributes(printer, " ", detail->attributes);
  put(printer, " : ");
  put_written_types(printer, op, def->syntax);
}
