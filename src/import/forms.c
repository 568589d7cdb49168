// The meanings that a file of helpers can give.
#include "import/translation.h"

static Value argument(Translation *reading, const Sexpr *form, unsigned i, const Scope *scope) {
  return apply_meaning(reading, form->items[i], scope);
}

Value negate(Translation *reading, Value condition) {
  if (is_truth(condition, true) || is_truth(condition, false))
    return truth(is_truth(condition, false));
  if (condition.kind != VALUE_EXPRESSION)
    return refuse(reading, "it negates something that is no condition");
  return expression(arena_printf(reading->arena, "!%s", as_operand(reading, condition)));
}

Value connect(Translation *reading, Value a, Value b, bool is_and) {
  if (a.kind != VALUE_EXPRESSION || b.kind != VALUE_EXPRESSION)
    return refuse(reading, "it joins things that are no conditions");
  if (is_truth(a, is_and) || is_truth(b, !is_and))
    return b;
  if (is_truth(b, is_and) || is_truth(a, !is_and))
    return a;
  return expression(arena_printf(reading->arena, is_and ? "%s && %s" : "(%s || %s)", a.text, b.text));
}

static Value apply_and(Translation *reading, const Sexpr *form, const Scope *scope) {
  Value all = truth(true);
  for (unsigned i = 1; i < form->count; i++)
    all = connect(reading, all, argument(reading, form, i, scope), true);
  return all;
}

static Value apply_not(Translation *reading, const Sexpr *form, const Scope *scope) {
  Scope inner = *scope;
  inner.is_required = false;
  return negate(reading, argument(reading, form, 1, &inner));
}

static Value apply_equal(Translation *reading, const Sexpr *form, const Scope *scope) {
  Value first = argument(reading, form, 1, scope), all = truth(true);
  for (unsigned i = 2; i < form->count; i++)
    all = connect(reading, all, equate(reading, first, argument(reading, form, i, scope), scope->is_required), true);
  return all;
}

static Value apply_constant(Translation *reading, const Sexpr *form, const Scope *scope) {
  Value value = argument(reading, form, 1, scope);
  Matched *matched = value.matched && value.kind != VALUE_TYPE ? representative(value.matched) : NULL;
  if (!matched || matched->op || !scope->is_required)
    return refuse(reading, "'%s' asks for a constant where a rule cannot", scope->code);
  matched->is_constant = true;
  return truth(true);
}

static Value apply_unused(Translation *reading, const Sexpr *form, const Scope *scope) {
  Value value = argument(reading, form, 1, scope);
  if (value.kind != VALUE_MATCHED || value.matched != reading->root || value.result < 0 || !scope->is_required)
    return refuse(reading, "a rule can require only that one result of its root is unused");
  reading->is_unused[value.result] = true;
  return truth(true);
}

static Value forbid(Translation *reading, const char *name, unsigned elements, const char *text) {
  g_array_append_vals(reading->type_facts, &(TypeFact){.name = name, .forbidden = elements}, 1);
  return expression(text);
}

static Value apply_contents(Translation *reading, const Sexpr *form, const Scope *scope) {
  Value value = argument(reading, form, 1, scope);
  if (value.kind != VALUE_ATTRIBUTE)
    return value.kind == VALUE_SETTING || value.kind == VALUE_EXPRESSION
               ? value
               : refuse(reading, "'%s' reads something that is no attribute", scope->code);
  const char *name = as_text(reading, value);
  return forbid(reading, name, FLOAT_ELEMENTS, name);
}

static Value apply_width(Translation *reading, const Sexpr *form, const Scope *scope) {
  Value type = type_of(reading, argument(reading, form, 1, scope));
  if (!type.matched)
    return refuse(reading, "'%s' takes the width of something that is not matched", scope->code);
  const char *name = matched_name(reading, type.matched);
  return forbid(reading, name, ELEMENT_INDEX, arena_printf(reading->arena, "width(%s)", name));
}

static Value apply_subtract(Translation *reading, const Sexpr *form, const Scope *scope) {
  const char *first = as_operand(reading, argument(reading, form, 1, scope));
  return expression(
      arena_printf(reading->arena, "%s - %s", first, as_operand(reading, argument(reading, form, 2, scope))));
}

static Value apply_type_of(Translation *reading, const Sexpr *form, const Scope *scope) {
  return type_of(reading, argument(reading, form, 1, scope));
}

static Value apply_type(Translation *reading, const Sexpr *form, const Scope *scope) {
  return (Value){.kind = VALUE_TYPE, .text = as_text(reading, argument(reading, form, 1, scope))};
}

static Value apply_typed(Translation *reading, const Sexpr *form, const Scope *scope) {
  Value type = argument(reading, form, 1, scope);
  return with_type(reading, argument(reading, form, 2, scope), type);
}

static Value setting(const char *names) { return (Value){.kind = VALUE_SETTING, .text = names}; }

static Value apply_names(Translation *reading, const Sexpr *form, const Scope *scope G_GNUC_UNUSED) {
  const char *names = " ";
  for (unsigned i = 1; i < form->count; i++)
    names = arena_printf(reading->arena, "%s%s ", names, form->items[i]->text);
  return setting(names);
}

// `common` and `union`
static Value apply_merge(Translation *reading, const Sexpr *form, const Scope *scope) {
  const char *first = setting_names(reading, argument(reading, form, 1, scope));
  g_auto(GStrv) words = g_strsplit(setting_names(reading, argument(reading, form, 2, scope)), " ", -1);
  bool is_common = sexpr_is(form->items[0], "common");
  const char *names = is_common ? " " : first;
  for (char **word = words; *word; word++)
    if (**word && has_name(first, *word) == is_common)
      names = arena_printf(reading->arena, "%s%s ", names, *word);
  return setting(names);
}

static Value apply_swap(Translation *reading, const Sexpr *form, const Scope *scope) {
  const char *names = setting_names(reading, argument(reading, form, 1, scope));
  for (unsigned i = 2; i < form->count; i++)
    if ((i ^ 1) < form->count && strcmp(names, arena_printf(reading->arena, " %s ", form->items[i]->text)) == 0)
      return setting(arena_printf(reading->arena, " %s ", form->items[i ^ 1]->text));
  return refuse(reading, "the meaning of '%s' does not cover '%s'", scope->code,
                g_strstrip(arena_printf(reading->arena, "%s", names)));
}

static const Form FORMS[] = {
    {"and", 0, UINT_MAX, UINT_MAX, apply_and},
    {"not", 1, 1, 1, apply_not},
    {"equal", 2, UINT_MAX, UINT_MAX, apply_equal},
    {"constant", 1, 1, 1, apply_constant},
    {"unused", 1, 1, 1, apply_unused},
    {"contents", 1, 1, 1, apply_contents},
    {"width", 1, 1, 1, apply_width},
    {"subtract", 2, 2, 2, apply_subtract},
    {"type-of", 1, 1, 1, apply_type_of},
    {"type", 1, 1, 1, apply_type},
    {"typed", 2, 2, 2, apply_typed},
    {"names", 0, UINT_MAX, 0, apply_names},
    {"common", 2, 2, 2, apply_merge},
    {"union", 2, 2, 2, apply_merge},
    {"swap", 3, UINT_MAX, 1, apply_swap},
};

const Form *find_form(const char *name) {
  for (size_t i = 0; i < G_N_ELEMENTS(FORMS); i++)
    if (strcmp(name, FORMS[i].name) == 0)
      return &FORMS[i];
  return NULL;
}

static Value fill_in(Translation *reading, const char *text, const Scope *scope) {
  g_autoptr(GString) filled = g_string_new("");
  for (const char *at = text; *at; at++) {
    if (*at != '$' || !g_ascii_isdigit(at[1])) {
      g_string_append_c(filled, *at);
      continue;
    }
    Value value = scope->arguments[*++at - '0'];
    if (value.kind == VALUE_NONE || value.kind == VALUE_BUILT)
      return refuse(reading, "the meaning of '%s' needs a constant for $%c", scope->code, *at);
    g_string_append(filled, as_operand(reading, value));
  }
  return expression(arena_printf(reading->arena, strstr(text, "||") ? "(%s)" : "%s", filled->str));
}

Value apply_meaning(Translation *reading, const Sexpr *meaning, const Scope *scope) {
  if (meaning->kind == SEXPR_STRING)
    return fill_in(reading, meaning->text, scope);
  if (meaning->kind == SEXPR_LIST)
    return find_form(meaning->items[0]->text)->apply(reading, meaning, scope);
  Value value = scope->arguments[hole_number(meaning->text)];
  return value.kind ? value : refuse(reading, "the meaning of '%s' has no %s", scope->code, meaning->text);
}
