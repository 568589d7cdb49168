// Keeps a rule inside what was proved: its types, its scope of widths and its condition, at both widths of `index`.
#include "rewrite/rewriter.h"

// A result that the source does not name still has its op.
static const Type *matched_type(const Rewriter *rewriter, const TableRule *rule, unsigned index) {
  const TableNode *node = &rule->nodes[index];
  ValueId value = rewriter->values[node->kind == MATCH_RESULT ? node->operands[0] : index];
  return type_at(&rewriter->module->types, result_type(rewriter->module, value, node->result));
}

// A type that the source does not settle is a fixed one, or `index`.
static TypeId default_type(TypeTable *types, const TableType *wanted) {
  return scalar_type(types, (Element)(wanted->elements & -wanted->elements),
                     wanted->sort > 0 ? fixed_width(wanted->sort) : 0);
}

static bool bind_types(Rewriter *rewriter, const TableRule *rule) {
  TypeTable *types = &rewriter->module->types;
  memset(rewriter->types, 0, rule->type_count * sizeof *rewriter->types);
  for (unsigned i = 0; i < rule->node_count; i++) {
    if (rule->nodes[i].kind >= BUILD_CONSTANT)
      continue;
    TypeId scalar = matched_type(rewriter, rule, i)->scalar;
    TypeId *bound = &rewriter->types[rule->nodes[i].type];
    if (*bound && *bound != scalar)
      return false;
    *bound = scalar;
  }
  for (unsigned i = 0; i < rule->type_count; i++) {
    const TableType *wanted = &rule->types[i];
    rewriter->types[i] = rewriter->types[i] ? rewriter->types[i] : default_type(types, wanted);
    const Type *type = type_at(types, rewriter->types[i]);
    if (!(type->element & wanted->elements))
      return false;
    // Every scope has both widths of `index`.
    if (wanted->sort > 0 ? type->width != fixed_width(wanted->sort)
                         : !scope_covers(rule->scope, rule->open_widths, type->width))
      return false;
  }
  return true;
}

static Bits matched_bits(const Rewriter *rewriter, unsigned index, uint32_t index_width) {
  const Module *module = rewriter->module;
  ValueId value = rewriter->values[index];
  return bits_at_index_width(op_constant(module, value_op(module, value))->lanes[0], value_type(module, value),
                             index_width);
}

// The values of the rule's terms, or NULL if the rule does not apply at this width of `index`.
static const Bits *evaluate_guard(Rewriter *rewriter, const TableRule *rule, uint32_t index_width) {
  uint32_t widths[MAX_WIDTH_VARIABLES] = {0};
  for (unsigned i = 0; i < rule->type_count; i++)
    if (sort_is_variable(rule->types[i].sort))
      widths[sort_variable(rule->types[i].sort)] =
          width_at_index_width(type_at(&rewriter->module->types, rewriter->types[i]), index_width);
  for (unsigned i = 0; i < rule->node_count; i++)
    if (rule->nodes[i].kind == MATCH_CONSTANT)
      rewriter->inputs[i] = matched_bits(rewriter, i, index_width);
  const Bits *terms = evaluate(rewriter->evaluators[index_width == NARROW_INDEX], rule->terms, rule->term_count, widths,
                               rewriter->inputs);
  for (unsigned i = 0; i < rule->node_count; i++)
    if (rule->nodes[i].kind == MATCH_EQUAL &&
        !bits_equal(terms[rule->nodes[i].bits], matched_bits(rewriter, i, index_width)))
      return NULL;
  return terms[rule->guard].word ? terms : NULL;
}

bool match_is_covered(Rewriter *rewriter, const TableRule *rule) {
  if (!bind_types(rewriter, rule))
    return false;
  bool has_index = false;
  for (unsigned i = 0; i < rule->type_count; i++)
    has_index |= type_at(&rewriter->module->types, rewriter->types[i])->element == ELEMENT_INDEX;
  rewriter->terms[0] = evaluate_guard(rewriter, rule, WIDE_INDEX);
  rewriter->terms[1] =
      has_index && rewriter->terms[0] ? evaluate_guard(rewriter, rule, NARROW_INDEX) : rewriter->terms[0];
  return rewriter->terms[1] != NULL;
}
