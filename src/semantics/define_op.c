// Reads an op's signature: its types, operands, flags, syntax and traits.
#include "semantics/loader.h"
#include "support/suggest.h"

static OpDef *add_op(Loader *loader, const Sexpr *name) {
  if (!expect_name(loader, name, "an op's name"))
    return NULL;
  const char *dot = strchr(name->text, '.');
  if (!dot || !dot[1]) {
    diagnose_error(loader->diagnostics, name->span, "an op's name starts with its dialect, as in 'mine.%s'",
                   name->text);
    return NULL;
  }
  const OpDef *earlier = semantics_find(loader->semantics, name->text);
  if (earlier) {
    diagnose_error(loader->diagnostics, name->span, "'%s' is already defined", name->text);
    diagnose_note(loader->diagnostics, earlier->span, "the first definition is here");
    return NULL;
  }
  OpDef *op = ARENA_NEW(loader->arena, OpDef, 1);
  op->name = name->text;
  op->span = name->span;
  op->id = loader->semantics->ops->len;
  g_ptr_array_add(loader->semantics->ops, op);
  g_hash_table_insert(loader->semantics->ops_by_name, (void *)op->name, op);
  return op;
}

// type := FAMILY '.' (NAME | WIDTH)
static bool parse_parameter(Loader *loader, const Sexpr *type, TypeParameter *parameter) {
  const char *dot = strchr(type->text, '.');
  if (type->kind != SEXPR_ATOM || !dot || !g_ascii_isalnum(dot[1]))
    return FAIL(loader->diagnostics, type->span, "expected a type such as Int.N or Int.1");
  Span family = {type->span.source, type->span.start, (size_t)(dot - type->text)};
  parameter->name = dot + 1;
  parameter->family = g_hash_table_lookup(loader->semantics->families, span_copy(loader->arena, family));
  if (!parameter->family)
    return FAIL(loader->diagnostics, family, "unknown type '%.*s'%s", SPAN_ARGUMENTS(family),
                hint_among_keys(loader->arena, family, loader->semantics->families));
  if (!g_ascii_isdigit(dot[1]))
    return true;
  guint64 width = 0;
  if (!g_ascii_string_to_unsigned(dot + 1, 10, 1, MAX_WIDTH, &width, NULL))
    return FAIL(loader->diagnostics, type->span, "a width is a number from 1 to %d", MAX_WIDTH);
  parameter->width = (uint32_t)width;
  return (parameter->family->elements & SIZED_ELEMENTS) ||
         FAIL(loader->diagnostics, type->span, "index has no fixed width; write %s.N", parameter->family->name);
}

static bool read_type(Loader *loader, OpDef *op, const Sexpr *type, unsigned *index) {
  TypeParameter parameter = {0};
  if (!parse_parameter(loader, type, &parameter))
    return false;
  for (*index = 0; *index < op->type_count; ++*index) {
    const TypeParameter *earlier = &op->types[*index];
    if (strcmp(earlier->name, parameter.name) == 0 && earlier->family == parameter.family)
      return true;
    if (strcmp(earlier->name, parameter.name) == 0 && !parameter.width)
      return FAIL(loader->diagnostics, type->span, "%s is already of the family %s", earlier->name,
                  earlier->family->name);
  }
  if (op->type_count == MAX_TYPE_PARAMETERS)
    return FAIL(loader->diagnostics, type->span, "more types than the limit of %d", MAX_TYPE_PARAMETERS);
  op->types[op->type_count++] = parameter;
  return true;
}

static int find_operand(const OpDef *op, const char *name) {
  for (unsigned i = 0; i < op->operand_count; i++)
    if (strcmp(op->operands[i].name, name) == 0)
      return (int)i;
  return -1;
}

// operands := '(' ('(' NAME type ')')* ')'
static bool read_operands(Loader *loader, OpDef *op, const Sexpr *list) {
  if (list->kind != SEXPR_LIST || list->count > MAX_OPERANDS)
    return FAIL(loader->diagnostics, list->span, "expected at most %d operands, as in ((a Int.N) (b Int.N))",
                MAX_OPERANDS);
  for (unsigned i = 0; i < list->count; i++) {
    const Sexpr *item = list->items[i];
    if (item->count != 2)
      return FAIL(loader->diagnostics, item->span, "expected an operand such as (a Int.N)");
    if (!expect_name(loader, item->items[0], "an operand's name"))
      return false;
    if (find_operand(op, item->items[0]->text) >= 0)
      return FAIL(loader->diagnostics, item->items[0]->span, "two operands are named '%s'", item->items[0]->text);
    OperandDef *operand = &op->operands[op->operand_count++];
    *operand = (OperandDef){.name = item->items[0]->text, .strict = true};
    if (!read_type(loader, op, item->items[1], &operand->type))
      return false;
  }
  return true;
}

// results := type | '(' type+ ')'
static bool read_results(Loader *loader, OpDef *op, const Sexpr *results) {
  bool is_list = results->kind == SEXPR_LIST;
  op->result_count = is_list ? results->count : 1;
  if (op->result_count == 0 || op->result_count > MAX_RESULTS)
    return FAIL(loader->diagnostics, results->span, "an op has from 1 to %d results", MAX_RESULTS);
  for (unsigned i = 0; i < op->result_count; i++)
    if (!read_type(loader, op, is_list ? results->items[i] : results, &op->results[i]))
      return false;
  return true;
}

// A name that no define-flags gives is a lone keyword, kept in a unit property of the same name.
static FlagGroup flag_group_named(Loader *loader, const char *name) {
  const FlagGroup *defined = g_hash_table_lookup(loader->semantics->flag_groups, name);
  if (defined)
    return *defined;
  FlagGroup lone = {name, name, NULL, arena_pointer_array(loader->arena), 0};
  g_ptr_array_add(lone.names, (void *)name);
  return lone;
}

static bool read_flags(Loader *loader, OpDef *op, const Sexpr *list) {
  if (!expect_names(loader, list, MAX_FLAGS, "flags"))
    return false;
  for (unsigned i = 0; i < list->count; i++) {
    FlagGroup *group = &op->groups[op->group_count++];
    *group = flag_group_named(loader, list->items[i]->text);
    group->first_bit = op->flag_count;
    for (guint j = 0; j < group->names->len; j++) {
      const char *name = group->names->pdata[j];
      if (op->flag_count == MAX_FLAGS)
        return FAIL(loader->diagnostics, list->span, "more flags than the limit of %d", MAX_FLAGS);
      if (find_operand(op, name) >= 0 || find_name(op->flags, op->flag_count, (Span){NULL, name, strlen(name)}) >= 0)
        return FAIL(loader->diagnostics, list->items[i]->span, "the op already uses the name '%s'", name);
      op->flags[op->flag_count++] = name;
    }
  }
  return true;
}

static bool read_predicates(Loader *loader, OpDef *op, const Sexpr *list) {
  if (!expect_names(loader, list, MAX_PREDICATES, "predicates"))
    return false;
  for (unsigned i = 0; i < list->count; i++)
    op->predicates[op->predicate_count++] = list->items[i]->text;
  return true;
}

// Sets one bit for each operand in the list.
static bool read_operand_set(Loader *loader, const OpDef *op, const Sexpr *list, unsigned *set) {
  if (!expect_names(loader, list, MAX_OPERANDS, "operands"))
    return false;
  for (unsigned i = 0; i < list->count; i++) {
    int operand = find_operand(op, list->items[i]->text);
    if (operand < 0)
      return FAIL(loader->diagnostics, list->items[i]->span, "the op has no operand '%s'", list->items[i]->text);
    *set |= 1U << operand;
  }
  return true;
}

static bool read_strict(Loader *loader, OpDef *op, const Sexpr *list) {
  unsigned set = 0;
  bool read = read_operand_set(loader, op, list, &set);
  for (unsigned i = 0; i < op->operand_count; i++)
    op->operands[i].strict = set >> i & 1;
  op->inspects_poison = true;
  return read;
}

static bool read_broadcast(Loader *loader, OpDef *op, const Sexpr *list) {
  unsigned set = 0;
  bool read = read_operand_set(loader, op, list, &set);
  for (unsigned i = 0; i < op->operand_count; i++)
    op->operands[i].broadcast = set >> i & 1;
  return read;
}

static bool read_one_index(Loader *loader, OpDef *op, const Sexpr *list) {
  if (!expect_names(loader, list, 2, "width variables"))
    return false;
  unsigned found = 0;
  for (unsigned i = 0; i < list->count; i++)
    for (unsigned type = 0; type < op->type_count; type++)
      if (sexpr_is(list->items[i], op->types[type].name))
        op->index_pair[found++] = type;
  op->one_index = true;
  return found == 2 || FAIL(loader->diagnostics, list->span, "expected two of the op's width variables, as in (N M)");
}

static bool read_other_types(Loader *loader, OpDef *op, const Sexpr *value) {
  op->other_types = sexpr_is(value, "true");
  return op->other_types || sexpr_is(value, "false") ||
         FAIL(loader->diagnostics, value->span, "expected true or false");
}

// Whether the types that a syntax spells out settle every type parameter.
static bool syntax_settles_types(const OpDef *op) {
  unsigned settled = op->syntax == SYNTAX_RESULTS || op->syntax == SYNTAX_POISON ? 0 : 1U << op->operands[0].type;
  for (unsigned i = 0; op->syntax != SYNTAX_UNIFORM && i < op->result_count; i++)
    settled |= 1U << op->results[i];
  for (unsigned type = 0; type < op->type_count; type++)
    if (!(settled >> type & 1) && !op->types[type].width)
      return false;
  return true;
}

static bool read_syntax(Loader *loader, OpDef *op, const Sexpr *value) {
  static const struct {
    const char *name;
    Syntax syntax;
    unsigned least_operands, most_operands, most_results;
  } SYNTAXES[] = {
      {"unary", SYNTAX_UNIFORM, 1, 1, MAX_RESULTS},
      {"binary", SYNTAX_UNIFORM, 2, 2, MAX_RESULTS},
      {"ternary", SYNTAX_UNIFORM, 3, 3, MAX_RESULTS},
      {"cast", SYNTAX_CAST, 1, 1, 1},
      {"select", SYNTAX_SELECT, 3, 3, 1},
      {"results", SYNTAX_RESULTS, 1, MAX_OPERANDS, MAX_RESULTS},
      {"poison", SYNTAX_POISON, 0, 0, 1},
  };
  Suggestion suggestion = suggestion_for(value->text, strlen(value->text));
  for (size_t i = 0; i < G_N_ELEMENTS(SYNTAXES); i++) {
    suggestion_offer(&suggestion, SYNTAXES[i].name);
    if (!sexpr_is(value, SYNTAXES[i].name))
      continue;
    op->syntax = SYNTAXES[i].syntax;
    bool fits = op->operand_count >= SYNTAXES[i].least_operands && op->operand_count <= SYNTAXES[i].most_operands &&
                op->result_count <= SYNTAXES[i].most_results && syntax_settles_types(op) &&
                (op->syntax != SYNTAX_SELECT || op->types[op->operands[0].type].width);
    return fits || FAIL(loader->diagnostics, value->span, "this syntax does not fit the op's operands and results");
  }
  return FAIL(loader->diagnostics, value->span, "unknown syntax '%s'%s", value->text,
              suggestion_hint(&suggestion, loader->arena));
}

// What an op must look like for the trait to be stated, or NULL if it does.
static const char *unmet_shape(const OpDef *op, Trait trait) {
  const OperandDef *first = &op->operands[0], *second = &op->operands[1];
  bool is_pair = op->operand_count == 2 && first->type == second->type && first->broadcast == second->broadcast;
  bool keeps_type = op->result_count == 1 && op->results[0] == first->type;
  if (trait == TRAIT_COMMUTATIVE)
    return is_pair ? NULL : "two operands of one type";
  if (trait == TRAIT_IDEMPOTENT)
    return keeps_type && (is_pair || op->operand_count == 1) ? NULL : "one or two operands of its result's type";
  return keeps_type && op->operand_count == 1 ? NULL : "one operand of its result's type";
}

static bool read_traits(Loader *loader, OpDef *op, const Sexpr *list) {
  const char *names[TRAIT_KINDS];
  for (Trait trait = 0; trait < TRAIT_KINDS; trait++)
    names[trait] = trait_name(trait);
  if (!expect_names(loader, list, MAX_FLAGS, "traits"))
    return false;
  for (unsigned i = 0; i < list->count; i++) {
    const Sexpr *item = list->items[i];
    int trait = find_name(names, TRAIT_KINDS, item->span);
    if (trait < 0)
      return FAIL(loader->diagnostics, item->span, "unknown trait '%s'%s", item->text,
                  hint_among(loader->arena, item->span, names, TRAIT_KINDS));
    if (unmet_shape(op, (Trait)trait))
      return FAIL(loader->diagnostics, item->span, "'%s' needs an op with %s", item->text,
                  unmet_shape(op, (Trait)trait));
    op->traits[trait] = item->span;
  }
  return true;
}

static bool read_properties(Loader *loader, OpDef *op, const GArray *options) {
  static const struct {
    const char *key;
    bool (*read)(Loader *loader, OpDef *op, const Sexpr *value);
  } READERS[] = {
      {":flags", read_flags},         {":predicates", read_predicates}, {":strict", read_strict},
      {":broadcast", read_broadcast}, {":one-index", read_one_index},   {":other-types", read_other_types},
      {":syntax", read_syntax},       {":traits", read_traits},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(READERS); i++) {
    const Sexpr *value = find_option(options, READERS[i].key);
    if (value && !READERS[i].read(loader, op, value))
      return false;
  }
  return true;
}

// (define-op NAME operands results option*)
bool define_op(Loader *loader, const Sexpr *form) {
  static const char *const KEYS[] = {":value",     ":poison",    ":ub",          ":requires", ":include",
                                     ":syntax",    ":flags",     ":predicates",  ":traits",   ":strict",
                                     ":broadcast", ":one-index", ":other-types", NULL};
  if (form->count < 4)
    return FAIL(loader->diagnostics, form->span, "define-op needs a name, operands and a result type");
  OpDef *op = add_op(loader, form->items[1]);
  GArray *options = arena_array(loader->arena, sizeof(Option));
  if (!op || !read_operands(loader, op, form->items[2]) || !read_results(loader, op, form->items[3]) ||
      !read_options(loader, form, 4, KEYS, options) || !read_properties(loader, op, options) ||
      !elaborate_meanings(loader, op, options))
    return false;
  // The rewriter takes such an op for poison without evaluating it.
  bool is_poison = op->meanings[0].poison == TRUE_TERM && !op_may_have_ub(op) && !op->predicate_count;
  return op->syntax != SYNTAX_POISON || is_poison ||
         FAIL(loader->diagnostics, op->span, "an op with ':syntax poison' needs ':poison true' and no UB");
}

// (define-constant NAME type)
bool define_constant(Loader *loader, const Sexpr *form) {
  if (form->count != 3)
    return FAIL(loader->diagnostics, form->span, "define-constant needs a name and a type");
  OpDef *op = add_op(loader, form->items[1]);
  if (!op)
    return false;
  op->syntax = SYNTAX_CONSTANT;
  op->other_types = true;
  op->result_count = 1;
  return read_type(loader, op, form->items[2], &op->results[0]);
}

// (declare-pure NAME*)
bool declare_pure(Loader *loader, const Sexpr *form) {
  for (unsigned i = 1; i < form->count; i++)
    if (!add_op(loader, form->items[i]))
      return false;
  return true;
}
