// A rule's types are inferred from both of its sides, while a pattern fires wherever its source and its constraints
// match. So the source is typed alone too, and the target may not have tied or fixed any type that is free there.
#include "import/translation.h"
#include "import/widths.h"

const GPtrArray *read_privately(const Importer *importer, Arena *arena, const Source *source, const char **refusal) {
  RuleLibrary *library = rule_library_new(arena, importer->semantics);
  Diagnostics *diagnostics = diagnostics_new(arena, false);
  if (!rule_library_read(library, source, diagnostics)) {
    const char *error = g_strrstr(diagnostics->text->str, "error: ");
    const char *message = error ? error + strlen("error: ") : "";
    *refusal = arena_printf(arena, "it makes no valid rule: %.*s", (int)strcspn(message, "\n"), message);
    return NULL;
  }
  *refusal = ((const Rule *)library->rules->pdata[0])->unsupported;
  return *refusal ? NULL : library->rules;
}

static const GPtrArray *cases_of(const Translation *reading, const char *target, guint conditions,
                                 const char **refusal) {
  g_autoptr(GString) text = g_string_new("rule probe: ");
  g_string_replace(g_string_append(text, body_text(reading, target, conditions)), SLOT "<>" SLOT, "", 0);
  g_string_replace(text, SLOT, "", 0);
  const GPtrArray *rules = read_privately(reading->importer, reading->arena,
                                          source_from_string(reading->arena, "probe", text->str), refusal);
  return rules ? ((const Rule *)rules->pdata[0])->cases : NULL;
}

static int class_named(const Case *typed, const char *name) {
  for (NodeId id = 0; id < typed->pattern->node_count; id++)
    if (g_strcmp0(typed->pattern->nodes[id].name, name) == 0)
      return typed->typing->node_classes[id];
  return NO_CLASS;
}

// The sort of an integer type of one width, or of `index`; otherwise 0.
static Sort fixed_sort(const Case *typed, int class) {
  const TypeClass *type = &typed->typing->classes[class];
  bool is_fixed =
      type->elements == ELEMENT_INDEX || (type->elements & INTEGER_ELEMENTS && !sort_is_variable(type->sort));
  return is_fixed ? type->sort : 0;
}

// For each class of the source, one that stands for all that the constraints make equal to it.
static const int *join_classes(const Translation *reading, const Case *alone) {
  int *joined = ARENA_NEW(reading->arena, int, alone->typing->class_count);
  for (unsigned i = 0; i < alone->typing->class_count; i++)
    joined[i] = (int)i;
  for (guint i = 0; i < reading->type_facts->len; i++) {
    const TypeFact *fact = &g_array_index(reading->type_facts, TypeFact, i);
    int a = fact->is_given ? class_named(alone, fact->name) : NO_CLASS;
    int b = fact->is_given ? class_named(alone, fact->other) : NO_CLASS;
    if (a == NO_CLASS || b == NO_CLASS)
      continue;
    int kept = joined[fixed_sort(alone, joined[a]) ? a : b], merged = joined[a] + joined[b] - kept;
    for (unsigned j = 0; j < alone->typing->class_count; j++)
      joined[j] = joined[j] == merged ? kept : joined[j];
  }
  return joined;
}

static Span source_span(const Case *typed, NodeId id) { return typed->pattern->nodes[id].span; }

static const char *find_narrowing(const Translation *reading, const Case *alone, const Case *whole) {
  const int *joined = join_classes(reading, alone), *before = alone->typing->node_classes;
  const int *after = whole->typing->node_classes;
  for (NodeId i = 0; i < source_end(alone->pattern); i++) {
    if (before[i] == NO_CLASS)
      continue;
    Sort fixed = fixed_sort(alone, joined[before[i]]);
    if (!fixed && fixed_sort(whole, after[i]))
      return arena_printf(reading->arena,
                          "the target is well typed for only one type of '%.*s', and no constraint asks for it",
                          SPAN_ARGUMENTS(source_span(alone, i)));
    for (NodeId j = 0; j < i; j++)
      if (after[i] == after[j] && joined[before[i]] != joined[before[j]] &&
          !(fixed && fixed == fixed_sort(alone, joined[before[j]])))
        return arena_printf(
            reading->arena,
            "the target is well typed only if '%.*s' and '%.*s' have one type, and no constraint says so",
            SPAN_ARGUMENTS(source_span(alone, j)), SPAN_ARGUMENTS(source_span(alone, i)));
  }
  return NULL;
}

static const char *find_broken_fact(const Translation *reading, const Case *whole) {
  for (guint i = 0; i < reading->type_facts->len; i++) {
    const TypeFact *fact = &g_array_index(reading->type_facts, TypeFact, i);
    int class = class_named(whole, fact->name);
    if (class == NO_CLASS || fact->is_given)
      continue;
    int other = fact->other ? class_named(whole, fact->other) : NO_CLASS;
    bool is_same =
        other != NO_CLASS &&
        (class == other || (fixed_sort(whole, class) && fixed_sort(whole, class) == fixed_sort(whole, other)));
    if (fact->other && !is_same)
      return arena_printf(reading->arena, "a constant gets the type of '%s', which its use does not ask for",
                          fact->other);
    if (whole->typing->classes[class].elements & fact->forbidden)
      return arena_printf(reading->arena, "its C++ has another meaning where '%s' is %s", fact->name,
                          fact->forbidden == ELEMENT_INDEX ? "an index" : "a float");
  }
  return NULL;
}

// An index cast has two readings, so each typing of the source needs one of the rule that leaves it as it is.
const char *find_misfit(const Translation *reading) {
  const char *refusal = reading->refusal, *anything = "(poison";
  for (unsigned i = 1; i < reading->root->op->result_count; i++)
    anything = arena_printf(reading->arena, "%s, poison", anything);
  anything = arena_printf(reading->arena, "%s)", anything);
  const GPtrArray *whole = refusal ? NULL : cases_of(reading, reading->target, reading->conditions->len, &refusal);
  const GPtrArray *alone = whole ? cases_of(reading, anything, reading->given_conditions, &refusal) : NULL;
  for (guint i = 0; alone && !refusal && i < whole->len; i++)
    refusal = find_broken_fact(reading, whole->pdata[i]);
  for (guint i = 0; alone && !refusal && i < alone->len; i++)
    for (guint j = 0; j == 0 || (refusal && j < whole->len); j++)
      refusal = find_narrowing(reading, alone->pdata[i], whole->pdata[j]);
  for (guint i = 0; alone && !refusal && i < alone->len; i++) {
    const char *types =
        find_ill_typed_match(reading->arena, alone->pdata[i], join_classes(reading, alone->pdata[i]), whole);
    if (types)
      refusal = arena_printf(reading->arena, "it matches where %s, and there the target is not well typed", types);
  }
  return refusal;
}
