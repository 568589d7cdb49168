// The core of the expression language: names, Booleans, bit-vectors and widths.
#include "semantics/expression.h"

typedef enum { OVER_BOOLEANS, OVER_BITS, OVER_INTEGERS, OVER_ANY } Domain;
enum { SWAPPED = 1, NEGATED = 2, VARIADIC = 4, TEST = 8, UNARY = 16, FROM_ZERO = 32, NEGATE_FIRST = 64 };

typedef struct {
  const char *name;
  TermKind kind;
  Domain domain;
  unsigned form;
} Function;

static const Function FUNCTIONS[] = {
    {"not", TERM_NOT, OVER_BOOLEANS, UNARY},
    {"and", TERM_AND, OVER_BOOLEANS, VARIADIC},
    {"or", TERM_OR, OVER_BOOLEANS, VARIADIC},
    {"xor", TERM_EQUAL, OVER_BOOLEANS, NEGATED},
    {"=>", TERM_OR, OVER_BOOLEANS, NEGATE_FIRST},
    {"=", TERM_EQUAL, OVER_ANY, TEST},
    {"distinct", TERM_EQUAL, OVER_ANY, TEST | NEGATED},
    {"+", TERM_ADD, OVER_INTEGERS, VARIADIC},
    {"-", TERM_SUB, OVER_INTEGERS, 0},
    {"*", TERM_MUL, OVER_INTEGERS, VARIADIC},
    {"<", TERM_LESS, OVER_INTEGERS, TEST},
    {"<=", TERM_LESS, OVER_INTEGERS, TEST | SWAPPED | NEGATED},
    {">", TERM_LESS, OVER_INTEGERS, TEST | SWAPPED},
    {">=", TERM_LESS, OVER_INTEGERS, TEST | NEGATED},
    {"bvneg", TERM_SUB, OVER_BITS, UNARY | FROM_ZERO},
    {"bvadd", TERM_ADD, OVER_BITS, VARIADIC},
    {"bvsub", TERM_SUB, OVER_BITS, 0},
    {"bvmul", TERM_MUL, OVER_BITS, VARIADIC},
    {"bvudiv", TERM_UDIV, OVER_BITS, 0},
    {"bvurem", TERM_UREM, OVER_BITS, 0},
    {"bvsdiv", TERM_SDIV, OVER_BITS, 0},
    {"bvsrem", TERM_SREM, OVER_BITS, 0},
    {"bvumulh", TERM_UMULH, OVER_BITS, 0},
    {"bvsmulh", TERM_SMULH, OVER_BITS, 0},
    {"bvnot", TERM_BIT_NOT, OVER_BITS, UNARY},
    {"bvand", TERM_BIT_AND, OVER_BITS, VARIADIC},
    {"bvor", TERM_BIT_OR, OVER_BITS, VARIADIC},
    {"bvxor", TERM_BIT_XOR, OVER_BITS, VARIADIC},
    {"bvshl", TERM_SHL, OVER_BITS, 0},
    {"bvlshr", TERM_LSHR, OVER_BITS, 0},
    {"bvashr", TERM_ASHR, OVER_BITS, 0},
    {"bvclz", TERM_CLZ, OVER_BITS, UNARY},
    {"bvctz", TERM_CTZ, OVER_BITS, UNARY},
    {"bvpopcount", TERM_POPCOUNT, OVER_BITS, UNARY},
    {"bvult", TERM_ULT, OVER_BITS, TEST},
    {"bvule", TERM_ULT, OVER_BITS, TEST | SWAPPED | NEGATED},
    {"bvugt", TERM_ULT, OVER_BITS, TEST | SWAPPED},
    {"bvuge", TERM_ULT, OVER_BITS, TEST | NEGATED},
    {"bvslt", TERM_SLT, OVER_BITS, TEST},
    {"bvsle", TERM_SLT, OVER_BITS, TEST | SWAPPED | NEGATED},
    {"bvsgt", TERM_SLT, OVER_BITS, TEST | SWAPPED},
    {"bvsge", TERM_SLT, OVER_BITS, TEST | NEGATED},
    {"bvuaddo", TERM_UADDO, OVER_BITS, TEST},
    {"bvsaddo", TERM_SADDO, OVER_BITS, TEST},
    {"bvusubo", TERM_ULT, OVER_BITS, TEST},
    {"bvssubo", TERM_SSUBO, OVER_BITS, TEST},
    {"bvumulo", TERM_UMULO, OVER_BITS, TEST},
    {"bvsmulo", TERM_SMULO, OVER_BITS, TEST},
};

Sort parameter_sort(const OpDef *op, unsigned parameter) {
  return op->types[parameter].width ? (Sort)op->types[parameter].width : sort_of_variable(parameter);
}

const char *describe_sort(const Elaborator *elaborator, Sort sort) {
  if (!sort_is_bits(sort))
    return sort == SORT_BOOL ? "a Boolean" : "a width";
  if (sort_is_variable(sort))
    return arena_printf(elaborator->loader->arena, "a value of width %s",
                        elaborator->op->types[sort_variable(sort)].name);
  return arena_printf(elaborator->loader->arena, "a value of width %d", sort);
}

bool elaborate_as(Elaborator *elaborator, const Sexpr *sexpr, Sort sort, TermId *term) {
  if (!elaborate(elaborator, sexpr, sort, term))
    return false;
  if (sort == 1 && term_sort(elaborator->pool, *term) == SORT_BOOL)
    *term = term_to_bit(elaborator->pool, *term);
  Sort found = term_sort(elaborator->pool, *term);
  return found == sort || REJECT(elaborator, sexpr, "expected %s, but this is %s", describe_sort(elaborator, sort),
                                 describe_sort(elaborator, found));
}

static int find_width_variable(const OpDef *op, const Sexpr *name) {
  for (unsigned i = 0; i < op->type_count; i++)
    if (!op->types[i].width && sexpr_is(name, op->types[i].name))
      return (int)i;
  return -1;
}

static bool is_number(const char *text) {
  text += text[0] == '-';
  return text[0] && strspn(text, "0123456789") == strlen(text);
}

// A number, an extreme or a width, now that its sort is known.
static bool elaborate_unsized(Elaborator *elaborator, const Sexpr *atom, Sort wanted, TermId *term) {
  TermPool *pool = elaborator->pool;
  int variable = find_width_variable(elaborator->op, atom);
  if (wanted == ANY_SORT) {
    *term = UNSIZED;
  } else if (wanted == SORT_BOOL || (wanted == SORT_INTEGER && variable < 0 && !is_number(atom->text))) {
    return REJECT(elaborator, atom, "expected %s", describe_sort(elaborator, wanted));
  } else if (variable >= 0) {
    *term = term_width(pool, sort_of_variable((unsigned)variable));
    *term = wanted == SORT_INTEGER ? *term : term_convert(pool, TERM_WRAP, wanted, *term);
  } else if (is_number(atom->text)) {
    *term = term_decimal(pool, wanted, atom->text);
  } else {
    *term = sexpr_is(atom, "smin") ? term_min(pool, wanted) : term_max(pool, wanted);
  }
  return true;
}

static bool names_flag(const OpDef *op, const Sexpr *atom) {
  return find_name(op->flags, op->flag_count, atom->span) >= 0;
}

// False for a name that is neither a flag nor a truth value. A flag that only the op's model has is never set.
static bool find_boolean(const Elaborator *elaborator, const Sexpr *atom, TermId *term) {
  int flag = find_name(elaborator->op->flags, elaborator->op->flag_count, atom->span);
  *term = sexpr_is(atom, "true") ? TRUE_TERM : FALSE_TERM;
  if (flag >= 0)
    *term = term_input(elaborator->pool, SORT_BOOL, flag_input((unsigned)flag));
  for (const Model *model = elaborator->like; model; model = model->like)
    if (names_flag(model->op, atom))
      return true;
  return flag >= 0 || sexpr_is(atom, "true") || sexpr_is(atom, "false");
}

static bool refuse_atom(Elaborator *elaborator, const Sexpr *atom) {
  const OpDef *op = elaborator->op;
  Suggestion suggestion = suggestion_for(atom->text, strlen(atom->text));
  for (unsigned i = 0; i < op->operand_count; i++)
    suggestion_offer(&suggestion, op->operands[i].name);
  for (unsigned i = 0; i < op->flag_count; i++)
    suggestion_offer(&suggestion, op->flags[i]);
  return REJECT(elaborator, atom, "unknown name '%s'%s", atom->text,
                suggestion_hint(&suggestion, elaborator->loader->arena));
}

static bool elaborate_atom(Elaborator *elaborator, const Sexpr *atom, Sort wanted, TermId *term) {
  const OpDef *op = elaborator->op;
  const Binding *binding = find_binding(elaborator, atom);
  if (binding)
    return elaborate_binding(elaborator, binding, wanted, term);
  int operand = find_operand(op, atom->text);
  if (operand >= 0) {
    *term = term_input(elaborator->pool, parameter_sort(op, op->operands[operand].type),
                       operand_bits_input((unsigned)operand));
    return true;
  }
  if (find_boolean(elaborator, atom, term))
    return true;
  if (is_number(atom->text) || sexpr_is(atom, "smin") || sexpr_is(atom, "smax") || find_width_variable(op, atom) >= 0)
    return elaborate_unsized(elaborator, atom, wanted, term);
  if (sexpr_is(atom, "wish"))
    return elaborate_wish(elaborator, atom, term);
  return is_float_literal(atom->text) ? elaborate_float_literal(elaborator, atom, wanted, term)
                                      : refuse_atom(elaborator, atom);
}

bool elaborate_alike(Elaborator *elaborator, const Sexpr *const *items, unsigned count, Sort fallback, TermId *terms) {
  Sort sort = ANY_SORT;
  unsigned sized = 0;
  for (; sized < count; sized++) {
    if (!elaborate(elaborator, items[sized], ANY_SORT, &terms[sized]))
      return false;
    if (terms[sized] != UNSIZED) {
      sort = term_sort(elaborator->pool, terms[sized]);
      break;
    }
  }
  sort = sort == ANY_SORT ? fallback : sort;
  for (unsigned i = 0; sort != ANY_SORT && i < count; i++)
    if (i != sized && !elaborate_as(elaborator, items[i], sort, &terms[i]))
      return false;
  return true;
}

static TermId apply_function(TermPool *pool, const Function *function, const TermId *arguments, unsigned count) {
  TermId result = function->form & NEGATE_FIRST ? term_not(pool, arguments[0]) : arguments[0];
  if (function->form & FROM_ZERO)
    return term_binary(pool, function->kind, term_number(pool, term_sort(pool, result), 0), result);
  if (function->form & UNARY)
    return term_unary(pool, function->kind, result);
  for (unsigned i = 1; i < count; i++)
    result = function->form & SWAPPED ? term_binary(pool, function->kind, arguments[i], result)
                                      : term_binary(pool, function->kind, result, arguments[i]);
  return function->form & NEGATED ? term_not(pool, result) : result;
}

static bool check_arguments(Elaborator *elaborator, const Sexpr *call, const Function *function,
                            const TermId *arguments) {
  static const char *const DOMAINS[] = {"Booleans", "bit-vectors", "widths"};
  Sort sort = term_sort(elaborator->pool, arguments[0]);
  Domain domain = sort_is_bits(sort) ? OVER_BITS : sort == SORT_BOOL ? OVER_BOOLEANS : OVER_INTEGERS;
  if (function->domain != OVER_ANY && function->domain != domain)
    return REJECT(elaborator, call, "%s takes %s, not %s", function->name, DOMAINS[function->domain],
                  describe_sort(elaborator, sort));
  for (unsigned i = 1; i < call->count; i++)
    if (!term_integer_is_small(elaborator->pool, arguments[i - 1]))
      return REJECT(elaborator, call->items[i], "this could grow past the limit of 2^62");
  return true;
}

static bool elaborate_function(Elaborator *elaborator, const Sexpr *call, const Function *function, Sort wanted,
                               TermId *term) {
  unsigned count = call->count - 1, least = function->form & UNARY ? 1 : 2;
  if (count < least || (count > least && !(function->form & VARIADIC)))
    return REJECT(elaborator, call, "%s takes %u argument%s", function->name, least, plural(least));
  Sort fallback = function->form & TEST ? ANY_SORT : wanted;
  if (function->domain != OVER_BITS)
    fallback = function->domain == OVER_BOOLEANS ? SORT_BOOL : SORT_INTEGER;
  TermId *arguments = ARENA_NEW(elaborator->loader->arena, TermId, count);
  if (!elaborate_alike(elaborator, call->items + 1, count, fallback, arguments))
    return false;
  *term = UNSIZED;
  if (arguments[0] == UNSIZED)
    return !(function->form & TEST) || REJECT(elaborator, call, "nothing gives these arguments a width");
  if (!check_arguments(elaborator, call, function, arguments))
    return false;
  *term = apply_function(elaborator->pool, function, arguments, count);
  if (!term_integer_is_small(elaborator->pool, *term))
    return REJECT(elaborator, call, "this could grow past the limit of 2^62");
  if (term_sort(elaborator->pool, *term) == SORT_INTEGER && wanted != SORT_INTEGER && wanted != SORT_BOOL)
    *term = wanted == ANY_SORT ? UNSIZED : term_convert(elaborator->pool, TERM_WRAP, wanted, *term);
  return true;
}

// (ite CONDITION THEN ELSE)
static bool elaborate_ite(Elaborator *elaborator, const Sexpr *call, Sort wanted, TermId *term) {
  TermId condition = FALSE_TERM, arms[2] = {UNSIZED, UNSIZED};
  if (!elaborate_alike(elaborator, call->items + 2, 2, wanted, arms))
    return false;
  *term = UNSIZED;
  if (arms[0] == UNSIZED)
    return true;
  if (term_sort(elaborator->pool, arms[0]) == SORT_INTEGER)
    return REJECT(elaborator, call, "ite cannot choose between widths");
  if (!elaborate_as(elaborator, call->items[1], SORT_BOOL, &condition))
    return false;
  *term = term_ite(elaborator->pool, condition, arms[0], arms[1]);
  return true;
}

// (poison OPERAND)
static bool elaborate_poison(Elaborator *elaborator, const Sexpr *call, G_GNUC_UNUSED Sort wanted, TermId *term) {
  int operand = operand_named(elaborator, call->items[1]);
  if (operand < 0)
    return REJECT(elaborator, call->items[1], "poison takes the name of an operand");
  elaborator->op->inspects_poison = true;
  *term = term_input(elaborator->pool, SORT_BOOL, operand_poison_input((unsigned)operand));
  return true;
}

bool read_sort(Elaborator *elaborator, const Sexpr *name, Sort *sort) {
  int variable = find_width_variable(elaborator->op, name);
  guint64 width = 0;
  if (variable < 0 && !g_ascii_string_to_unsigned(name->text, 10, 1, MAX_WIDTH, &width, NULL))
    return REJECT(elaborator, name, "expected a width: a number or one of the op's width variables");
  *sort = variable < 0 ? (Sort)width : sort_of_variable((unsigned)variable);
  return true;
}

bool elaborate_sized(Elaborator *elaborator, const Sexpr *sexpr, TermId *term) {
  return elaborate(elaborator, sexpr, ANY_SORT, term) &&
         ((*term != UNSIZED && sort_is_bits(term_sort(elaborator->pool, *term))) ||
          REJECT(elaborator, sexpr, "expected a value whose width is known"));
}

// (zero_resize WIDTH VALUE), (sign_resize WIDTH VALUE)
static bool elaborate_resize(Elaborator *elaborator, const Sexpr *call, G_GNUC_UNUSED Sort wanted, TermId *term) {
  Sort sort = 0;
  TermId operand = UNSIZED;
  if (!read_sort(elaborator, call->items[1], &sort) || !elaborate_sized(elaborator, call->items[2], &operand))
    return false;
  TermKind kind = sexpr_is(call->items[0], "zero_resize") ? TERM_ZERO_RESIZE : TERM_SIGN_RESIZE;
  *term = term_convert(elaborator->pool, kind, sort, operand);
  return true;
}

// arm := '(' (NAME | '(' NAME* ')') VALUE ')'
static bool arm_is_for(const Sexpr *arm, const char *predicate) {
  if (arm->count != 2)
    return false;
  for (unsigned i = 0; i < arm->items[0]->count; i++)
    if (sexpr_is(arm->items[0]->items[i], predicate))
      return true;
  return sexpr_is(arm->items[0], predicate);
}

// (match predicate (arm*)), with one arm for each predicate
static bool elaborate_match(Elaborator *elaborator, const Sexpr *call, Sort wanted, TermId *term) {
  const OpDef *op = elaborator->op;
  const Sexpr *arms = call->items[2];
  if (!sexpr_is(call->items[1], "predicate") || op->predicate_count == 0)
    return REJECT(elaborator, call->items[1], "match takes 'predicate', in an op that has :predicates");
  for (unsigned i = 0; arms->count == op->predicate_count && i < arms->count; i++)
    if (arm_is_for(arms->items[i], op->predicates[elaborator->predicate]))
      return elaborate(elaborator, arms->items[i]->items[1], wanted, term);
  return REJECT(elaborator, arms, "expected one (NAME VALUE) for each predicate, '%s' among them",
                op->predicates[elaborator->predicate]);
}

static const struct {
  const char *name;
  unsigned least_arguments, most_arguments;
  bool (*elaborate)(Elaborator *elaborator, const Sexpr *call, Sort wanted, TermId *term);
} SPECIALS[] = {
    {"ite", 3, 3, elaborate_ite},
    {"let", 2, 2, elaborate_let},
    {"choose", 1, 2, elaborate_choose},
    {"unknown", 2, 4, elaborate_unknown},
    {"poison", 1, 1, elaborate_poison},
    {"match", 2, 2, elaborate_match},
    {"zero_resize", 2, 2, elaborate_resize},
    {"sign_resize", 2, 2, elaborate_resize},
};

static bool refuse_function(Elaborator *elaborator, const Sexpr *head) {
  Suggestion suggestion = suggestion_for(head->text, strlen(head->text));
  for (size_t i = 0; i < G_N_ELEMENTS(FUNCTIONS); i++)
    suggestion_offer(&suggestion, FUNCTIONS[i].name);
  for (size_t i = 0; i < G_N_ELEMENTS(SPECIALS); i++)
    suggestion_offer(&suggestion, SPECIALS[i].name);
  offer_float_functions(&suggestion);
  Arena *arena = elaborator->loader->arena;
  return REJECT(elaborator, head, "unknown function '%s'%s", head->text,
                suggestion.best ? suggestion_hint(&suggestion, arena)
                                : hint_among_keys(arena, head->span, elaborator->loader->semantics->functions));
}

static bool elaborate_call(Elaborator *elaborator, const Sexpr *call, Sort wanted, TermId *term) {
  const Sexpr *head = call->items[0];
  const Sexpr *definition = find_definition(elaborator->loader->semantics->functions, head->text, head);
  if (definition)
    return expand_function(elaborator, call, definition, wanted, term);
  for (size_t i = 0; i < G_N_ELEMENTS(SPECIALS); i++) {
    if (!sexpr_is(head, SPECIALS[i].name))
      continue;
    unsigned least = SPECIALS[i].least_arguments, most = SPECIALS[i].most_arguments;
    if (call->count > least && call->count - 1 <= most)
      return SPECIALS[i].elaborate(elaborator, call, wanted, term);
    return least == most ? REJECT(elaborator, call, "%s takes %u argument%s", head->text, least, plural(least))
                         : REJECT(elaborator, call, "%s takes from %u to %u arguments", head->text, least, most);
  }
  for (size_t i = 0; i < G_N_ELEMENTS(FUNCTIONS); i++)
    if (sexpr_is(head, FUNCTIONS[i].name))
      return elaborate_function(elaborator, call, &FUNCTIONS[i], wanted, term);
  const FloatFunction *function = find_float_function(head);
  return function ? elaborate_float_function(elaborator, call, function, wanted, term)
                  : refuse_function(elaborator, head);
}

bool elaborate(Elaborator *elaborator, const Sexpr *sexpr, Sort wanted, TermId *term) {
  enum { MAX_DEPTH = 1000, MAX_STEPS = 1000000 };
  if (elaborator->depth == MAX_DEPTH || (elaborator->calls > 0 && ++elaborator->steps > MAX_STEPS))
    return REJECT(elaborator, sexpr, "functions expand past the limit of %d levels or %d steps", MAX_DEPTH, MAX_STEPS);
  if (sexpr->kind != SEXPR_ATOM && sexpr->count == 0)
    return REJECT(elaborator, sexpr, "expected an expression");
  elaborator->depth++;
  bool read = sexpr->kind == SEXPR_ATOM ? elaborate_atom(elaborator, sexpr, wanted, term)
                                        : elaborate_call(elaborator, sexpr, wanted, term);
  elaborator->depth--;
  return read;
}
