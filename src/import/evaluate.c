// Gives C++ its meaning, piece by piece, from the helpers.
#include "import/translation.h"

static Value evaluate(Translation *reading, const Cpp *code, Scope scope);

static Value apply_helper(Translation *reading, const Helper *helper, const Cpp *const *holes, Scope scope) {
  if (helper->kind == HELPER_IMPLIES && scope.is_negated)
    return refuse(reading, "'%s' negates or compares a test of which only one direction is known", scope.code);
  // A helper may do anything with an argument, such as negate it.
  Scope inner = scope;
  inner.is_required = false;
  inner.is_negated = true;
  for (unsigned i = 0; !helper->shape->is_opaque && i < MAX_HOLES; i++)
    scope.arguments[i] = holes[i] ? evaluate(reading, holes[i], inner) : (Value){0};
  return apply_meaning(reading, helper->meaning, &scope);
}

// C++ reads 010 as eight.
static bool is_plain_number(const char *text) {
  return g_regex_match_simple("^(-?(0|[1-9]\\d*)(\\.\\d+)?|0x[[:xdigit:]]+|true|false)$", text, G_REGEX_RAW, 0);
}

static Value evaluate_builtin(Translation *reading, const Cpp *code, Scope scope) {
  bool is_and = strcmp(code->text, "&&") == 0, is_not = strcmp(code->text, "!") == 0;
  if (!code->is_opaque && (is_and || is_not || strcmp(code->text, "||") == 0)) {
    scope.is_required &= is_and;
    scope.is_negated |= is_not;
    Value first = evaluate(reading, code->operands->pdata[0], scope);
    return is_not ? negate(reading, first)
                  : connect(reading, first, evaluate(reading, code->operands->pdata[1], scope), is_and);
  }
  if (is_plain_number(code->text))
    return (Value){.kind = VALUE_EXPRESSION, .text = code->text, .is_negative = *code->text == '-'};
  const char *names = code->is_opaque ? NULL : enum_case_names(reading->importer->records, code->text);
  return names ? (Value){.kind = VALUE_SETTING, .text = names}
               : refuse(reading, "the C++ '%s' has no known meaning (--helpers adds one)", scope.code);
}

static Value evaluate(Translation *reading, const Cpp *code, Scope scope) {
  int hole = hole_number(code->text);
  if (hole >= 0 || strcmp(code->text, "$_self") == 0) {
    Value value = hole >= 0 ? scope.arguments[hole] : scope.self;
    return value.kind ? value : refuse(reading, "'%s' is given no %s", scope.code, code->text);
  }
  const GPtrArray *helpers = reading->importer->helpers;
  for (guint i = 0; i < helpers->len; i++) {
    const Helper *helper = helpers->pdata[i];
    const Cpp *holes[MAX_HOLES] = {0};
    if (helper->kind != HELPER_MATCHER && cpp_matches(helper->shape, code, holes))
      return apply_helper(reading, helper, holes, scope);
  }
  return evaluate_builtin(reading, code, scope);
}

Value evaluate_code(Translation *reading, const char *code, Scope scope) {
  scope.code = code;
  return evaluate(reading, cpp_parse(reading->arena, code), scope);
}

Value constant_attribute(Translation *reading, const json_t *record) {
  const Records *records = reading->importer->records;
  if (!record_is(record, "ConstantAttr") && !record_is(record, "ConstantProp"))
    return (Value){0};
  const char *value = record_text(record, "value");
  if (record_is(record, "ConstantProp") || enum_case_names(records, value))
    return evaluate_code(reading, value, (Scope){0});
  g_autoptr(GString) code = g_string_new(record_text(record_field(records, record, "attr"), "constBuilderCall"));
  g_string_replace(code, "$0", value, 0);
  return evaluate_code(reading, code->str, (Scope){0});
}

void constrain(Translation *reading, const json_t *constraint, Value self) {
  Value constant = self.kind == VALUE_SETTING ? constant_attribute(reading, constraint) : (Value){0};
  Scope scope = {.self = record_is(constraint, "TypeConstraint") ? type_of(reading, self) : self, .is_required = true};
  require(reading, constant.kind
                       ? equate(reading, self, constant, true)
                       : evaluate_code(reading, constraint_code(reading->importer->records, constraint), scope));
}
