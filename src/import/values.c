// The values of a reading: their names, their text, their types and their equality.
#include "import/translation.h"

static const char RESERVED[] =
    " rule unsound dialect pass if where for in priority true false poison inf nan MIN MAX _ ";

Value refuse(Translation *reading, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  if (!reading->refusal)
    reading->refusal = arena_vprintf(reading->arena, format, arguments);
  va_end(arguments);
  return (Value){0};
}

unsigned take_fork(Translation *reading, unsigned count) {
  if (reading->forks_met == reading->forks->len)
    g_array_append_vals(reading->forks, &(Fork){0, count}, 1);
  return g_array_index(reading->forks, Fork, reading->forks_met++).taken;
}

bool has_name(const char *names, const char *name) {
  g_autofree char *spaced = g_strconcat(" ", name, " ", NULL);
  return strstr(names, spaced) != NULL;
}

const char *unique_name(Arena *arena, GHashTable *taken, const char *hint) {
  char *stem = g_strcanon(arena_printf(arena, "%s", hint), G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '_');
  if (!*stem || g_ascii_isdigit(*stem) || has_name(RESERVED, stem))
    stem = arena_printf(arena, "_%s_", stem);
  char *name = stem;
  for (unsigned i = 2; g_hash_table_contains(taken, name); i++)
    name = arena_printf(arena, "%s_%u", stem, i);
  g_hash_table_add(taken, name);
  return name;
}

// Capitals are left to constants and to the variables of a `for`.
static const char *value_name(Translation *reading, const char *hint) {
  g_autofree char *lower = g_ascii_strdown(hint ? hint : "v", -1);
  return unique_name(reading->arena, reading->taken_names, lower);
}

const char *matched_name(Translation *reading, Matched *matched) {
  matched = representative(matched);
  if (!matched->name)
    matched->name = matched->is_constant ? arena_printf(reading->arena, "C%u", reading->constant_count++)
                                         : value_name(reading, matched->hint);
  return matched->name;
}

const char *add_where(Translation *reading, const char *hint, const char *text) {
  const char *name = value_name(reading, hint);
  g_ptr_array_add(reading->wheres, arena_printf(reading->arena, "%s = %s", name, text));
  return name;
}

const char *as_text(Translation *reading, Value value) {
  if (value.kind == VALUE_BUILT || value.kind == VALUE_EXPRESSION)
    return value.text;
  if (value.kind != VALUE_MATCHED && value.kind != VALUE_ATTRIBUTE) {
    refuse(reading, "a type, a predicate or a set of flags stands where a value is needed");
    return "";
  }
  representative(value.matched)->is_constant |= value.kind == VALUE_ATTRIBUTE;
  const char *name = matched_name(reading, value.matched);
  return value.result_count > 1 && value.result >= 0 ? arena_printf(reading->arena, "%s#%d", name, value.result) : name;
}

const char *as_operand(Translation *reading, Value value) {
  const char *text = as_text(reading, value);
  int depth = 0;
  for (const char *at = text; *at; at++) {
    depth += (*at == '(') - (*at == ')');
    if (depth == 0 && !g_ascii_isalnum(*at) && !strchr("_.#)", *at))
      return arena_printf(reading->arena, "(%s)", text);
  }
  return text;
}

static const char *choose_names(Translation *reading, const Setting *setting) {
  if (!setting->group) {
    unsigned predicate = take_fork(reading, setting->op->predicate_count);
    bool is_absent = predicate == 0 && setting->op->predicate_is_optional;
    return is_absent ? " " : arena_printf(reading->arena, " %s ", setting->op->predicates[predicate]);
  }
  const GPtrArray *all = setting->group->names;
  // The most flags come first, since a rule's source matches any op that has at least those that it names.
  unsigned flags = ~take_fork(reading, 1U << all->len);
  const char *names = " ";
  for (guint i = 0; i < all->len; i++)
    if (flags >> i & 1)
      names = arena_printf(reading->arena, "%s%s ", names, (const char *)all->pdata[i]);
  return names;
}

const char *setting_names(Translation *reading, Value value) {
  if (value.kind != VALUE_SETTING) {
    refuse(reading, "something else stands where a predicate or a set of flags is needed");
    return " ";
  }
  if (value.setting && !value.setting->names)
    value.setting->names = choose_names(reading, value.setting);
  return value.setting ? value.setting->names : value.text;
}

Value pick_result(Translation *reading, Value value, int result) {
  if ((value.kind != VALUE_MATCHED && value.kind != VALUE_BUILT) || (unsigned)result >= MAX(value.result_count, 1))
    return refuse(reading, "it names a result %d that does not exist", result);
  value.result = result;
  if (value.kind == VALUE_BUILT && value.result_count > 1) {
    value.text = arena_printf(reading->arena, "%s#%d", value.text, result);
    value.result_count = 1;
  }
  return value;
}

Value look_up(Translation *reading, const char *name) {
  const char *suffix = name ? g_strrstr(name, "__") : NULL;
  guint64 result = 0;
  bool picks = suffix && g_ascii_string_to_unsigned(suffix + 2, 10, 0, G_MAXINT, &result, NULL);
  const char *stem = picks ? arena_string(reading->arena, name, (size_t)(suffix - name)) : name;
  const Value *value = stem ? g_hash_table_lookup(reading->bound, stem) : NULL;
  if (!value)
    return refuse(reading, "$%s is not bound", name ? name : "_");
  return picks ? pick_result(reading, *value, (int)result) : *value;
}

Value type_of(Translation *reading, Value value) {
  if (value.kind == VALUE_TYPE)
    return value;
  if ((value.kind != VALUE_MATCHED && value.kind != VALUE_ATTRIBUTE) || value.result_count > 1)
    return refuse(reading, "it takes the type of something other than a matched value of an op with one result");
  return (Value){.kind = VALUE_TYPE, .matched = value.matched};
}

static void add_equal_widths(Translation *reading, const char *a, const char *b) {
  g_ptr_array_add(reading->conditions, arena_printf(reading->arena, "width(%s) == width(%s)", a, b));
  g_array_append_vals(reading->type_facts, &(TypeFact){.name = a, .other = b, .is_given = true}, 1);
}

// The rule language cannot say "the type of x". An op gets its width, and a constant must get it by inference.
Value with_type(Translation *reading, Value value, Value type) {
  type = type_of(reading, type);
  const char *text = as_operand(reading, value);
  const char *fixed = type.matched ? representative(type.matched)->type : type.text;
  if (value.is_negative && (!fixed || g_ascii_strtoull(fixed + 1, NULL, 10) > 64))
    return refuse(reading, "C++ does not sign-extend %s to a type of more than 64 bits", value.text);
  if (value.kind != VALUE_BUILT)
    value = expression(as_text(reading, value));
  if (fixed) {
    value.text = arena_printf(reading->arena, "%s: %s", text, fixed);
  } else if (type.matched && (value.kind == VALUE_BUILT || reading->names_typed)) {
    const char *other = matched_name(reading, type.matched);
    value.text = add_where(reading, "typed", value.text);
    if (value.kind == VALUE_BUILT)
      g_ptr_array_add(reading->conditions, arena_printf(reading->arena, "width(%s) == width(%s)", value.text, other));
    else
      g_array_append_vals(reading->type_facts, &(TypeFact){.name = value.text, .other = other}, 1);
  }
  return value;
}

static Value equate_types(Translation *reading, Value a, Value b) {
  if (!a.matched && !b.matched)
    return truth(strcmp(a.text, b.text) == 0);
  if (a.matched && b.matched) {
    const char *first = matched_name(reading, a.matched);
    add_equal_widths(reading, first, matched_name(reading, b.matched));
    return truth(true);
  }
  Matched *matched = representative(a.matched ? a.matched : b.matched);
  const char *type = a.matched ? b.text : a.text;
  if (matched->type)
    return truth(strcmp(matched->type, type) == 0);
  matched->type = type;
  return truth(true);
}

static bool is_free(const Matched *matched) {
  return !matched->op && !matched->name && !matched->is_constant && !matched->is_matcher;
}

static Value equate_values(Translation *reading, Value a, Value b) {
  Matched *kept = representative(a.matched), *merged = representative(b.matched);
  if (a.result_count > 1 || b.result_count > 1 || (kept != merged && !is_free(kept) && !is_free(merged)))
    return refuse(reading, "it needs two matched ops to be one, which a rule cannot say");
  if (!is_free(merged) && kept != merged)
    return equate_values(reading, b, a);
  if (kept == merged)
    return truth(true);
  merged->same = kept;
  kept->is_shared = true;
  return merged->type ? equate_types(reading, a, (Value){.text = merged->type}) : truth(true);
}

static bool includes(const char *names, const char *others) {
  g_auto(GStrv) words = g_strsplit(others, " ", -1);
  for (char **word = words; *word; word++)
    if (**word && !has_name(names, *word))
      return false;
  return true;
}

Value equate(Translation *reading, Value a, Value b, bool is_required) {
  if (a.kind == VALUE_SETTING && b.kind == VALUE_SETTING) {
    const char *first = setting_names(reading, a), *second = setting_names(reading, b);
    return truth(includes(first, second) && includes(second, first));
  }
  bool are_scalar = a.kind == VALUE_EXPRESSION && b.kind == VALUE_EXPRESSION;
  if (!are_scalar && !is_required)
    return refuse(reading, "it compares types, values or whole attributes under '!' or '||'");
  if (a.kind == VALUE_TYPE && b.kind == VALUE_TYPE)
    return equate_types(reading, a, b);
  if (a.kind == VALUE_MATCHED && b.kind == VALUE_MATCHED)
    return equate_values(reading, a, b);
  if (a.kind == VALUE_MATCHED || b.kind == VALUE_MATCHED || (are_scalar && (a.is_negative || b.is_negative)))
    return refuse(reading, "it has a comparison whose meaning in C++ is in doubt");
  const char *first = as_operand(reading, a);
  return expression(arena_printf(reading->arena, "%s == %s", first, as_operand(reading, b)));
}

void require(Translation *reading, Value condition) {
  if (condition.kind != VALUE_EXPRESSION)
    refuse(reading, "a constraint is no condition");
  else if (is_truth(condition, false))
    reading->is_excluded = true;
  else if (!is_truth(condition, true))
    g_ptr_array_add(reading->conditions, (void *)condition.text);
}
