// Turns a typed pattern into terms, and those into a refinement question.
#include "rule/reader.h"

typedef struct {
  Arena *arena;
  Case *result;
  TermPool *pool;
  TermId matches; // each computed constant in the source is defined, and each `nan` is one
  const bool *pickable;
} Lowering;

static TermId new_input(Lowering *lowering, InputRole role, Sort sort, const char *name) {
  return question_add_input(&lowering->result->question, (Input){role, sort, name, false});
}

static const NodeTerms *operand_terms(const Lowering *lowering, const Node *node, unsigned operand) {
  return &lowering->result->terms[node->operands[operand]];
}

static TermId is_defined(TermPool *pool, const NodeTerms *terms) {
  return term_not(pool, term_or(pool, terms->value.poison, terms->ub));
}

static NodeTerms plain(TermId bits) { return (NodeTerms){.value = {bits, FALSE_TERM}}; }

// A matched op may carry flags that the rule does not name, and the target may reuse it. So they are inputs.
static TermId lower_flag(Lowering *lowering, NodeId id, unsigned flag) {
  const Pattern *pattern = lowering->result->pattern;
  const Node *node = &pattern->nodes[id];
  if (node->flags >> flag & 1)
    return TRUE_TERM;
  if (!node->matched)
    return pattern->shared_flags || node->keeps_flags ? lowering->result->terms[pattern->root].flags[flag] : FALSE_TERM;
  return new_input(lowering, INPUT_FLAG, SORT_BOOL, arena_printf(lowering->arena, "%s.%u", node->op->flags[flag], id));
}

// Each op has choices of its own. One that is computed when the rule fires makes the plainest.
static TermId lower_choice(Lowering *lowering, NodeId id, unsigned choice, const Sort *sorts) {
  const Node *node = &lowering->result->pattern->nodes[id];
  Sort sort = op_meaning(node->op, node->predicate)->choices[choice].sort;
  sort = sort_is_variable(sort) ? sorts[sort_variable(sort)] : sort;
  if (node->constant)
    return term_number(lowering->pool, sort, 0);
  return new_input(lowering, lowering->pickable[id] ? INPUT_PICK : INPUT_CHOICE, sort,
                   arena_printf(lowering->arena, "choice.%u.%u", id, choice));
}

// All operands are computed, so UB in any of them is UB, even in the arm that a select does not choose.
static NodeTerms lower_op(Lowering *lowering, NodeId id) {
  const Node *node = &lowering->result->pattern->nodes[id];
  NodeTerms terms = {0};
  Sort sorts[MAX_TYPE_PARAMETERS];
  Symbolic operands[MAX_OPERANDS];
  parameter_sorts(lowering->result, id, sorts);
  for (unsigned i = 0; i < node->operand_count; i++) {
    operands[i] = operand_terms(lowering, node, i)->value;
    terms.ub = term_or(lowering->pool, terms.ub, operand_terms(lowering, node, i)->ub);
  }
  for (unsigned i = 0; i < node->op->flag_count; i++)
    terms.flags[i] = lower_flag(lowering, id, i);
  for (unsigned i = 0; i < op_meaning(node->op, node->predicate)->choice_count; i++) {
    terms.choices[i] = lower_choice(lowering, id, i, sorts);
    terms.is_picked = lowering->pickable[id];
  }
  terms.applied =
      op_apply(lowering->arena, node->op, node->predicate, lowering->pool, sorts, operands, terms.flags, terms.choices);
  terms.value = terms.applied.results[0];
  terms.ub = term_or(lowering->pool, terms.ub, terms.applied.ub);
  return terms;
}

// At least one side is a plain integer; the other, if it is a constant, is read as unsigned.
static TermId lower_less(TermPool *pool, TermId left, TermId right) {
  if (term_sort(pool, left) != SORT_INTEGER)
    return term_binary(pool, TERM_BELOW, left, right);
  if (term_sort(pool, right) == SORT_INTEGER)
    return term_binary(pool, TERM_LESS, left, right);
  TermId next = term_binary(pool, TERM_ADD, left, term_number(pool, SORT_INTEGER, 1));
  return term_not(pool, term_binary(pool, TERM_BELOW, right, next));
}

static TermId lower_operator_bits(TermPool *pool, Operator operation, TermId a, TermId b) {
  switch (operation) {
  case OPERATOR_LOGICAL_OR: return term_to_bit(pool, term_or(pool, term_from_bit(pool, a), term_from_bit(pool, b)));
  case OPERATOR_LOGICAL_AND: return term_to_bit(pool, term_and(pool, term_from_bit(pool, a), term_from_bit(pool, b)));
  case OPERATOR_LOGICAL_NOT: return term_to_bit(pool, term_not(pool, term_from_bit(pool, a)));
  case OPERATOR_EQUAL: return term_to_bit(pool, term_equal(pool, a, b));
  case OPERATOR_NOT_EQUAL: return term_to_bit(pool, term_not(pool, term_equal(pool, a, b)));
  case OPERATOR_LESS: return term_to_bit(pool, lower_less(pool, a, b));
  case OPERATOR_LESS_EQUAL: return term_to_bit(pool, term_not(pool, lower_less(pool, b, a)));
  case OPERATOR_GREATER: return term_to_bit(pool, lower_less(pool, b, a));
  case OPERATOR_GREATER_EQUAL: return term_to_bit(pool, term_not(pool, lower_less(pool, a, b)));
  case OPERATOR_OR: return term_binary(pool, TERM_BIT_OR, a, b);
  case OPERATOR_XOR: return term_binary(pool, TERM_BIT_XOR, a, b);
  case OPERATOR_AND: return term_binary(pool, TERM_BIT_AND, a, b);
  case OPERATOR_ADD: return term_binary(pool, TERM_ADD, a, b);
  case OPERATOR_SUBTRACT: return term_binary(pool, TERM_SUB, a, b);
  case OPERATOR_MULTIPLY: return term_binary(pool, TERM_MUL, a, b);
  case OPERATOR_NEGATE: return term_binary(pool, TERM_SUB, term_number(pool, term_sort(pool, a), 0), a);
  case OPERATOR_COMPLEMENT: break;
  }
  return term_unary(pool, TERM_BIT_NOT, a);
}

// Operators pass on poison and UB, except that `&&` and `||` skip their right side as in C.
static NodeTerms lower_operator(Lowering *lowering, const Node *node) {
  TermPool *pool = lowering->pool;
  const NodeTerms *left = operand_terms(lowering, node, 0);
  const NodeTerms *right = operand_terms(lowering, node, node->operand_count - 1);
  TermId reaches_right = TRUE_TERM;
  if (node->operation == OPERATOR_LOGICAL_AND)
    reaches_right = term_from_bit(pool, left->value.bits);
  else if (node->operation == OPERATOR_LOGICAL_OR)
    reaches_right = term_not(pool, term_from_bit(pool, left->value.bits));
  NodeTerms terms = plain(lower_operator_bits(pool, node->operation, left->value.bits, right->value.bits));
  terms.value.poison = term_or(pool, left->value.poison, term_and(pool, reaches_right, right->value.poison));
  terms.ub = term_or(pool, left->ub, term_and(pool, term_or(pool, reaches_right, left->value.poison), right->ub));
  return terms;
}

static NodeTerms lower_variable(Lowering *lowering, const Node *node, Sort sort) {
  NodeTerms terms = plain(new_input(lowering, INPUT_BITS, sort, node->name));
  if (node->kind == NODE_VALUE)
    terms.value.poison =
        new_input(lowering, INPUT_POISON, SORT_BOOL, arena_printf(lowering->arena, "%s.poison", node->name));
  return terms;
}

static NodeTerms lower_float(Lowering *lowering, NodeId id, Sort sort) {
  const Node *node = &lowering->result->pattern->nodes[id];
  if (!node->matched)
    return plain(term_add(lowering->pool, (Term){.kind = TERM_FLOAT, .sort = sort, .digits = node->text}));
  TermId bits = new_input(lowering, INPUT_BITS, sort, arena_printf(lowering->arena, "nan.%u", id));
  lowering->matches = term_and(lowering->pool, lowering->matches, term_unary(lowering->pool, TERM_IS_NAN, bits));
  return plain(bits);
}

static NodeTerms lower_node(Lowering *lowering, NodeId id) {
  const Node *node = &lowering->result->pattern->nodes[id];
  const NodeTerms *operand = operand_terms(lowering, node, 0);
  TermPool *pool = lowering->pool;
  Sort sort = node_sort(lowering->result->typing, id);
  size_t least_width = 0;
  switch (node->kind) {
  case NODE_VALUE:
  case NODE_CONSTANT: return lower_variable(lowering, node, sort);
  case NODE_MATCH:
    lowering->matches = term_and(pool, lowering->matches, is_defined(pool, operand));
    return plain(operand->value.bits);
  case NODE_POISON: {
    TermId bits =
        node->operand_count ? new_input(lowering, INPUT_BITS, sort, "poison.bits") : term_number(pool, sort, 0);
    return (NodeTerms){.value = {bits, TRUE_TERM}};
  }
  case NODE_NUMBER: return plain(term_decimal(pool, sort, literal_decimal(lowering->arena, node->text, &least_width)));
  case NODE_FLOAT: return lower_float(lowering, id, sort);
  case NODE_TRUTH: return plain(term_number(pool, sort, strcmp(node->text, "true") == 0));
  case NODE_MIN: return plain(term_min(pool, sort));
  case NODE_MAX: return plain(term_max(pool, sort));
  case NODE_OP: return lower_op(lowering, id);
  case NODE_RESULT: return (NodeTerms){.value = operand->applied.results[node->result], .ub = operand->ub};
  case NODE_OPERATOR: return lower_operator(lowering, node);
  case NODE_DEFINED: return plain(term_to_bit(pool, is_defined(pool, operand)));
  case NODE_WIDTH: break;
  }
  TermId width = term_width(pool, node_sort(lowering->result->typing, node->operands[0]));
  return plain(node->natural ? width : term_convert(pool, TERM_WRAP, sort, width));
}

static void ask_question(Lowering *lowering) {
  const Pattern *pattern = lowering->result->pattern;
  const NodeTerms *terms = lowering->result->terms;
  Question *question = &lowering->result->question;
  TermPool *pool = lowering->pool;
  question->condition = term_and(pool, question->legal, lowering->matches);
  if (pattern->condition != NO_NODE) {
    const NodeTerms *condition = &terms[pattern->condition];
    TermId holds = term_and(pool, is_defined(pool, condition), term_from_bit(pool, condition->value.bits));
    question->condition = term_and(pool, question->condition, holds);
  }
  Symbolic source[MAX_RESULTS], target[MAX_RESULTS];
  size_t count = 0;
  TermId target_ub = FALSE_TERM;
  for (unsigned i = 0; i < node_result_count(&pattern->nodes[pattern->root]); i++) {
    if (pattern->targets[i] == NO_NODE)
      continue;
    source[count] = terms[pattern_result(pattern, pattern->root, i)].value;
    target[count++] = terms[pattern->targets[i]].value;
    target_ub = term_or(pool, target_ub, terms[pattern->targets[i]].ub);
  }
  question_compare(question, terms[pattern->root].ub, target_ub, source, target, count);
}

Case *lower_case(Arena *arena, const Pattern *pattern, const Typing *typing, Diagnostics *diagnostics) {
  Case *result = ARENA_NEW(arena, Case, 1);
  *result = (Case){.pattern = pattern, .typing = typing, .terms = ARENA_NEW(arena, NodeTerms, pattern->node_count)};
  Question *question = &result->question;
  question->pool = term_pool_new(arena);
  question->inputs = arena_array(arena, sizeof(Input));
  question->variable_count = typing->variable_count;
  memcpy(question->variables, typing->variables, sizeof question->variables);
  if (!lower_legal_widths(arena, result, diagnostics))
    return NULL;

  Lowering lowering = {arena, result, question->pool, TRUE_TERM, pickable_nodes(arena, pattern)};
  for (NodeId id = 0; id < pattern->node_count; id++) {
    result->terms[id] = lower_node(&lowering, id);
    if (!term_integer_is_small(question->pool, result->terms[id].value.bits)) {
      diagnose_error(diagnostics, pattern->nodes[id].span, "this could grow past the limit of 2^62");
      return NULL;
    }
  }
  ask_question(&lowering);
  add_hints(arena, result);
  return result;
}
