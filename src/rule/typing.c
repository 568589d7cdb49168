#include "rule/typing.h"

#include "support/suggest.h"
#include "term/floats.h"

// What is known of a type. Slots that must be equal are joined into trees, and the root holds the knowledge.
typedef struct {
  unsigned parent;
  unsigned elements;
  uint32_t width;   // or 0
  const char *name; // the N of `iN`, or NULL
  int class;
} Slot;

typedef struct {
  Arena *arena;
  Diagnostics *diagnostics;
  const Pattern *pattern;
  GArray *slots;              // one for each node, then those of the ops' type parameters and of written types
  unsigned *first_parameters; // for each NODE_OP
} Inference;

static Slot *slot_at(const Inference *inference, unsigned slot) { return &g_array_index(inference->slots, Slot, slot); }

static unsigned new_slot(Inference *inference, unsigned elements, uint32_t width, const char *name) {
  for (Element format = ELEMENT_F16; width && format <= ELEMENT_SCALE; format *= 2)
    elements &= fixed_width(element_sort(format)) == width ? elements : ~format;
  Slot slot = {inference->slots->len, width || name ? elements & ~(unsigned)ELEMENT_INDEX : elements, width, name,
               NO_CLASS};
  g_array_append_val(inference->slots, slot);
  return slot.parent;
}

static Slot *root_of(const Inference *inference, unsigned slot) {
  while (slot_at(inference, slot)->parent != slot)
    slot = slot_at(inference, slot)->parent;
  return slot_at(inference, slot);
}

static bool is_one_format(unsigned elements) { return (elements & FLOAT_ELEMENTS) && !(elements & (elements - 1)); }

static const char *describe(Arena *arena, const Slot *slot) {
  if (is_one_format(slot->elements))
    return float_name(element_sort(slot->elements));
  if (!(slot->elements & INTEGER_ELEMENTS))
    return slot->name ? arena_printf(arena, "f%s", slot->name) : "a float";
  if (slot->width)
    return arena_printf(arena, "i%u", slot->width);
  if (slot->name)
    return arena_printf(arena, "i%s", slot->name);
  if (slot->elements == ELEMENT_INDEX)
    return "index";
  if (slot->elements & FLOAT_ELEMENTS)
    return "an integer or a float";
  return slot->elements & ELEMENT_INDEX ? "a signless integer or index" : "an integer other than index";
}

// A written `iN` claims a rule for any N, so it is an error to force it to one width or to another `iM`.
static bool are_compatible(const Slot *a, const Slot *b) {
  if ((a->width || a->name) && (b->width || b->name) && (a->width != b->width || g_strcmp0(a->name, b->name) != 0))
    return false;
  return (a->elements & b->elements) != 0 && !((a->name || b->name) && is_one_format(a->elements & b->elements));
}

static bool unify(Inference *inference, unsigned found, unsigned wanted, Span span, const char *user) {
  Slot *a = root_of(inference, found), *b = root_of(inference, wanted);
  if (!are_compatible(a, b))
    return FAIL(inference->diagnostics, span, "type mismatch: '%.*s' is %s, but %s needs %s", SPAN_ARGUMENTS(span),
                describe(inference->arena, a), user, describe(inference->arena, b));
  *a = (Slot){a->parent, a->elements & b->elements, MAX(a->width, b->width), a->name ? a->name : b->name, NO_CLASS};
  b->parent = a->parent;
  return true;
}

static bool unify_node(Inference *inference, NodeId node, unsigned wanted, const char *user) {
  return unify(inference, node, wanted, inference->pattern->nodes[node].span, user);
}

// A variable's own span is its first use. A mismatch is better shown where the op that finds it uses it.
static bool unify_operand(Inference *inference, const Node *node, unsigned operand, unsigned wanted, const char *user) {
  return unify(inference, node->operands[operand], wanted, node->operand_spans[operand], user);
}

static unsigned new_bit(Inference *inference) { return new_slot(inference, ELEMENT_SIGNLESS, 1, NULL); }

static Element format_named(const char *name) {
  for (Element format = ELEMENT_F16; format <= ELEMENT_SCALE; format *= 2)
    if (strcmp(name, float_name(element_sort(format))) == 0)
      return format;
  return 0;
}

static bool apply_annotation(Inference *inference, const Annotation *annotation, GHashTable *named) {
  static const char *const EXAMPLES[] = {"index", "i1",  "i8",   "i16", "i32", "i64",
                                         "iN",    "f16", "bf16", "f32", "f64", "fN"};
  const Token *type = &annotation->type;
  const char *rest = type->text + 1;
  guint64 width = 0;
  unsigned slot = 0;
  if (token_is(type, "index") || format_named(type->text)) {
    slot = new_slot(inference, token_is(type, "index") ? ELEMENT_INDEX : format_named(type->text), 0, NULL);
  } else if ((type->text[0] == 'i' || type->text[0] == 'f') && g_ascii_isupper(*rest)) {
    unsigned elements = type->text[0] == 'i' ? INTEGER_ELEMENTS : IEEE_ELEMENTS;
    if (!g_hash_table_contains(named, type->text))
      g_hash_table_insert(named, (void *)type->text, GUINT_TO_POINTER(new_slot(inference, elements, 0, rest)));
    slot = GPOINTER_TO_UINT(g_hash_table_lookup(named, type->text));
  } else if (type->text[0] == 'i' && g_ascii_string_to_unsigned(rest, 10, 1, MAX_WIDTH, &width, NULL)) {
    slot = new_slot(inference, INTEGER_ELEMENTS, (uint32_t)width, NULL);
  } else if (type->text[0] == 'i' && *rest && !rest[strspn(rest, "0123456789")]) {
    return FAIL(inference->diagnostics, type->span, "a width is a number from 1 to %d", MAX_WIDTH);
  } else {
    return FAIL(inference->diagnostics, type->span,
                "unknown type '%s' (a rule takes i32, iN, index, f32 or fN, and covers their vectors too)%s",
                type->text, hint_among(inference->arena, type->span, EXAMPLES, G_N_ELEMENTS(EXAMPLES)));
  }
  return unify(inference, annotation->node, slot, annotation->span, "this annotation");
}

static bool constrain_op(Inference *inference, NodeId id, bool index_second) {
  const Node *node = &inference->pattern->nodes[id];
  const OpDef *op = node->op;
  unsigned first = inference->first_parameters[id] = inference->slots->len;
  for (unsigned i = 0; i < op->type_count; i++) {
    unsigned elements = op->types[i].family->elements;
    if (op->one_index && (i == op->index_pair[0] || i == op->index_pair[1]))
      elements &= i == op->index_pair[index_second] ? ELEMENT_INDEX : ~(unsigned)ELEMENT_INDEX;
    new_slot(inference, elements, op->types[i].width, NULL);
  }
  for (unsigned i = 0; i < op->operand_count; i++)
    if (!unify_operand(inference, node, i, first + op->operands[i].type, op->name))
      return false;
  for (unsigned i = 0; i < op->result_count; i++)
    if (!unify(inference, first + op->results[i], pattern_result(inference->pattern, id, i), node->span, "its use"))
      return false;
  return true;
}

static bool constrain_operator(Inference *inference, NodeId id) {
  const Node *node = &inference->pattern->nodes[id];
  const char *user = arena_printf(inference->arena, "'%s'", operator_spelling(node->operation));
  bool compares = operator_compares(node->operation), is_logical = operator_is_logical(node->operation);
  unsigned shared =
      is_logical ? new_bit(inference)
                 : new_slot(inference, compares && !operator_orders(node->operation) ? ANY_ELEMENT : INTEGER_ELEMENTS,
                            0, NULL);
  for (unsigned i = 0; i < node->operand_count; i++)
    if (!unify_operand(inference, node, i, shared, user))
      return false;
  return unify(inference, compares ? new_bit(inference) : shared, id, node->span, "its use");
}

static bool constrain_node(Inference *inference, NodeId id, unsigned *choices) {
  const Node *node = &inference->pattern->nodes[id];
  switch (node->kind) {
  case NODE_OP: {
    bool index_second = *choices & 1;
    *choices >>= node->op->one_index;
    return constrain_op(inference, id, index_second);
  }
  case NODE_OPERATOR: return constrain_operator(inference, id);
  case NODE_TRUTH:
  case NODE_DEFINED: return unify(inference, new_bit(inference), id, node->span, "its use");
  case NODE_MATCH:
  case NODE_POISON: return node->operand_count == 0 || unify_node(inference, node->operands[0], id, "its use");
  default: return true;
  }
}

static bool constrain(Inference *inference, unsigned choices) {
  const Pattern *pattern = inference->pattern;
  GHashTable *named = arena_string_table(inference->arena);
  for (guint i = 0; i < pattern->annotations->len; i++)
    if (!apply_annotation(inference, &g_array_index(pattern->annotations, Annotation, i), named))
      return false;
  for (NodeId id = 0; id < pattern->node_count; id++)
    if (!constrain_node(inference, id, &choices))
      return false;
  for (unsigned i = 0; i < node_result_count(&pattern->nodes[pattern->root]); i++)
    if (pattern->targets[i] != NO_NODE &&
        !unify(inference, pattern->targets[i], pattern_result(pattern, pattern->root, i), pattern->target_spans[i],
               "the source"))
      return false;
  return pattern->condition == NO_NODE || unify_node(inference, pattern->condition, new_bit(inference), "a condition");
}

static bool name_is_written(const Inference *inference, const char *name) {
  for (guint i = 0; i < inference->slots->len; i++)
    if (g_strcmp0(slot_at(inference, i)->name, name) == 0)
      return true;
  return false;
}

static const char *fresh_name(const Inference *inference, const Typing *typing) {
  static const char LETTERS[] = "NMKLWV";
  for (size_t i = 0;; i++) {
    size_t round = i / strlen(LETTERS);
    const char *name = arena_printf(inference->arena, "%c%.0zu", LETTERS[i % strlen(LETTERS)], round);
    bool taken = name_is_written(inference, name);
    for (unsigned j = 0; j < typing->variable_count; j++)
      taken |= strcmp(typing->variables[j].name, name) == 0;
    if (!taken)
      return name;
  }
}

static bool assign_sort(const Inference *inference, Typing *typing, const Slot *slot, TypeClass *class) {
  bool is_index = slot->elements == ELEMENT_INDEX;
  if (!(slot->elements & INTEGER_ELEMENTS))
    return true;
  class->sort = (Sort)slot->width;
  for (unsigned i = 0; is_index && i < typing->variable_count; i++)
    if (typing->variables[i].is_index)
      class->sort = sort_of_variable(i);
  if (class->sort != 0)
    return true;
  if (typing->variable_count == MAX_WIDTH_VARIABLES)
    return FAIL(inference->diagnostics, class->span, "more open widths than the limit of %d", MAX_WIDTH_VARIABLES);
  const char *name = slot->name ? slot->name : fresh_name(inference, typing);
  typing->variables[typing->variable_count] = (WidthVariable){is_index ? "index" : name, 1, is_index};
  class->sort = sort_of_variable(typing->variable_count++);
  return true;
}

const char *literal_decimal(Arena *arena, const char *text, size_t *least_width) {
  bool negative = text[0] == '-', hexadecimal = strchr(text, 'x');
  mpz_t number;
  mpz_init_set_str(number, text + negative + (hexadecimal ? 2 : 0), hexadecimal ? 16 : 10);
  if (negative)
    mpz_neg(number, number);
  *least_width = least_width_for(number);
  const char *decimal = mpz_get_str(arena_allocate(arena, mpz_sizeinbase(number, 10) + 2), 10, number);
  mpz_clear(number);
  return decimal;
}

// Widths at which a literal does not fit lie outside the rule.
static bool fit_literal(const Inference *inference, Typing *typing, const Node *node, Sort sort) {
  size_t least = 0;
  literal_decimal(inference->arena, node->text, &least);
  WidthVariable *variable = sort_is_variable(sort) ? &typing->variables[sort_variable(sort)] : NULL;
  size_t most = !variable ? (size_t)sort : variable->is_index ? 64 : MAX_WIDTH;
  if (least > most)
    return FAIL(inference->diagnostics, node->span, "this literal needs %zu bits, and its type has %s%zu", least,
                variable ? "at most " : "", most);
  if (variable)
    variable->least = MAX(variable->least, (uint32_t)least);
  return true;
}

static bool classify_node(const Inference *inference, Typing *typing, NodeId id) {
  const Node *node = &inference->pattern->nodes[id];
  typing->node_classes[id] = NO_CLASS;
  if (node->natural || node_result_count(node) > 1)
    return true;
  Slot *slot = root_of(inference, id);
  if (slot->class == NO_CLASS) {
    slot->class = (int)typing->class_count++;
    typing->classes[slot->class] = (TypeClass){.elements = slot->elements, .span = node->span};
    if (!assign_sort(inference, typing, slot, &typing->classes[slot->class]))
      return false;
  }
  typing->node_classes[id] = slot->class;
  typing->classes[slot->class].matched |= node->matched;
  return node->kind != NODE_NUMBER || fit_literal(inference, typing, node, typing->classes[slot->class].sort);
}

unsigned pattern_index_choices(const Pattern *pattern) {
  unsigned count = 0;
  for (NodeId id = 0; id < pattern->node_count; id++)
    count += pattern->nodes[id].kind == NODE_OP && pattern->nodes[id].op->one_index;
  return count;
}

// A type that may be an integer or a float has only ops that move bits, so a proof for its width covers both.
static unsigned own_elements(const Node *node) {
  bool is_integer =
      node->kind == NODE_NUMBER || node->kind == NODE_MIN || node->kind == NODE_MAX || node->kind == NODE_WIDTH;
  return is_integer ? INTEGER_ELEMENTS : node->kind == NODE_FLOAT ? FLOAT_ELEMENTS : ANY_ELEMENT;
}

const Typing *infer_types(Arena *arena, const Pattern *pattern, unsigned choices, Diagnostics *diagnostics) {
  unsigned count = pattern->node_count;
  Inference inference = {arena, diagnostics, pattern, arena_array(arena, sizeof(Slot)),
                         ARENA_NEW(arena, unsigned, count)};
  for (NodeId id = 0; id < count; id++)
    new_slot(&inference, own_elements(&pattern->nodes[id]), 0, NULL);
  if (!constrain(&inference, choices))
    return NULL;

  Typing *typing = ARENA_NEW(arena, Typing, 1);
  typing->classes = ARENA_NEW(arena, TypeClass, count);
  typing->node_classes = ARENA_NEW(arena, int, count);
  typing->parameter_classes = arena_allocate(arena, count * sizeof *typing->parameter_classes);
  for (NodeId id = 0; id < count; id++)
    if (!classify_node(&inference, typing, id))
      return NULL;
  for (NodeId id = 0; id < count; id++)
    for (unsigned i = 0; pattern->nodes[id].kind == NODE_OP && i < pattern->nodes[id].op->type_count; i++)
      typing->parameter_classes[id][i] = root_of(&inference, inference.first_parameters[id] + i)->class;
  return typing;
}
