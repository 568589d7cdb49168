// Reads semantics files: their top-level forms, their options, and the definitions that ops refer to.
#include "semantics/loader.h"
#include "support/suggest.h"

bool expect_name(Loader *loader, const Sexpr *name, const char *what) {
  bool valid = name->kind == SEXPR_ATOM && (g_ascii_isalpha(name->text[0]) || name->text[0] == '_');
  for (const char *c = name->text; valid && *c; c++)
    valid = g_ascii_isalnum(*c) || *c == '_' || *c == '.';
  return valid || FAIL(loader->diagnostics, name->span, "expected %s: letters, digits, '_' and '.'", what);
}

bool expect_names(Loader *loader, const Sexpr *list, unsigned limit, const char *what) {
  if (list->kind != SEXPR_LIST)
    return FAIL(loader->diagnostics, list->span, "expected a list of %s in parentheses", what);
  if (list->count > limit)
    return FAIL(loader->diagnostics, list->span, "more %s than the limit of %u", what, limit);
  for (unsigned i = 0; i < list->count; i++) {
    if (!expect_name(loader, list->items[i], "a name"))
      return false;
    for (unsigned j = 0; j < i; j++)
      if (sexpr_is(list->items[j], list->items[i]->text))
        return FAIL(loader->diagnostics, list->items[i]->span, "'%s' is listed twice", list->items[i]->text);
  }
  return true;
}

const Sexpr *find_option(const GArray *options, const char *key) {
  for (guint i = 0; i < options->len; i++)
    if (sexpr_is(g_array_index(options, Option, i).key, key))
      return g_array_index(options, Option, i).value;
  return NULL;
}

static bool include_clauses(Loader *loader, const Sexpr *name, GArray *options) {
  enum { MAX_CLAUSES = 1000 };
  GHashTable *groups = loader->semantics->clause_groups;
  const GArray *group = g_hash_table_lookup(groups, name->text);
  if (!group)
    return FAIL(loader->diagnostics, name->span, "no clauses are named '%s'%s", name->text,
                hint_among_keys(loader->arena, name->span, groups));
  g_array_append_vals(options, group->data, group->len);
  return options->len <= MAX_CLAUSES ||
         FAIL(loader->diagnostics, name->span, "more clauses than the limit of %d", MAX_CLAUSES);
}

bool read_options(Loader *loader, const Sexpr *form, unsigned first, const char *const *keys, GArray *options) {
  static const char *const REPEATABLE[] = {":ub", ":poison", ":value", ":requires", NULL};
  for (unsigned i = first; i < form->count;) {
    Option option = {.key = form->items[i++]};
    const char *key = option.key->text;
    if (option.key->kind != SEXPR_ATOM || key[0] != ':')
      return FAIL(loader->diagnostics, option.key->span, "expected an option such as %s", keys[0]);
    if (!g_strv_contains(keys, key))
      return FAIL(loader->diagnostics, option.key->span, "%s has no option '%s'%s", form->items[0]->text, key,
                  hint_among(loader->arena, option.key->span, keys, g_strv_length((char **)keys)));
    if (find_option(options, key) && !g_strv_contains(REPEATABLE, key))
      return FAIL(loader->diagnostics, option.key->span, "'%s' is given twice", key);
    bool takes_reason = sexpr_is(option.key, ":ub") || sexpr_is(option.key, ":poison");
    if (takes_reason && i < form->count && form->items[i]->kind == SEXPR_STRING)
      option.reason = form->items[i++]->text;
    if (i == form->count || form->items[i]->text[0] == ':')
      return FAIL(loader->diagnostics, option.key->span, "'%s' needs a value", key);
    option.value = form->items[i++];
    if (!sexpr_is(option.key, ":include"))
      g_array_append_val(options, option);
    else if (!include_clauses(loader, option.value, options))
      return false;
  }
  return true;
}

// Reads `(define-... NAME options)`, where NAME must be new to `table`.
static GArray *read_definition(Loader *loader, const Sexpr *form, GHashTable *table, const char *const *keys) {
  GArray *options = arena_array(loader->arena, sizeof(Option));
  if (form->count < 2 || form->items[1]->kind != SEXPR_ATOM)
    diagnose_error(loader->diagnostics, form->span, "%s needs a name", form->items[0]->text);
  else if (g_hash_table_contains(table, form->items[1]->text))
    diagnose_error(loader->diagnostics, form->items[1]->span, "'%s' is already defined", form->items[1]->text);
  else if (read_options(loader, form, 2, keys, options))
    return options;
  return NULL;
}

static bool read_numbers(Loader *loader, const Sexpr *list, GArray **numbers) {
  if (!list)
    return true;
  if (list->kind != SEXPR_LIST)
    return FAIL(loader->diagnostics, list->span, "expected a list of numbers in parentheses");
  *numbers = arena_array(loader->arena, sizeof(uint32_t));
  for (unsigned i = 0; i < list->count; i++) {
    guint64 wide = 0;
    if (!g_ascii_string_to_unsigned(list->items[i]->text, 10, 1, MAX_WIDTH, &wide, NULL))
      return FAIL(loader->diagnostics, list->items[i]->span, "expected a number from 1 to %d", MAX_WIDTH);
    uint32_t number = (uint32_t)wide;
    g_array_append_val(*numbers, number);
  }
  return true;
}

bool define_type(Loader *loader, const Sexpr *form) {
  static const char *const KEYS[] = {":elements", ":widths", ":lanes", NULL};
  static const char *const ELEMENTS[] = {"signless", "index", "signed", "unsigned"}; // in the order of Element's bits
  const GArray *options = read_definition(loader, form, loader->semantics->families, KEYS);
  if (!options)
    return false;
  const Sexpr *elements = find_option(options, ":elements");
  if (!elements || elements->count == 0)
    return FAIL(loader->diagnostics, form->items[1]->span, "a type needs :elements, such as (signless index)");
  TypeFamily *family = ARENA_NEW(loader->arena, TypeFamily, 1);
  family->name = form->items[1]->text;
  for (unsigned i = 0; i < elements->count; i++) {
    int bit = find_name(ELEMENTS, G_N_ELEMENTS(ELEMENTS), elements->items[i]->span);
    if (bit < 0)
      return FAIL(loader->diagnostics, elements->items[i]->span, "expected signless, index, signed or unsigned");
    family->elements |= 1U << bit;
  }
  g_hash_table_insert(loader->semantics->families, (void *)family->name, family);
  return read_numbers(loader, find_option(options, ":widths"), &family->widths) &&
         read_numbers(loader, find_option(options, ":lanes"), &family->lanes);
}

bool define_flags(Loader *loader, const Sexpr *form) {
  static const char *const KEYS[] = {":property", ":names", ":attribute", NULL};
  const GArray *options = read_definition(loader, form, loader->semantics->flag_groups, KEYS);
  if (!options || !expect_name(loader, form->items[1], "a keyword"))
    return false;
  const Sexpr *property = find_option(options, ":property"), *names = find_option(options, ":names");
  const Sexpr *attribute = find_option(options, ":attribute");
  if (!property || !names != !attribute)
    return FAIL(loader->diagnostics, form->items[1]->span,
                "flags need :property, and either both :names and :attribute or neither");
  if (!expect_name(loader, property, "a property's name") ||
      (names && !expect_names(loader, names, MAX_FLAGS, "flags")))
    return false;
  if (attribute && attribute->text[0] != '#')
    return FAIL(loader->diagnostics, attribute->span, "expected an attribute such as #arith.overflow");
  FlagGroup *group = ARENA_NEW(loader->arena, FlagGroup, 1);
  *group = (FlagGroup){form->items[1]->text, property->text, attribute ? attribute->text : NULL,
                       arena_pointer_array(loader->arena), 0};
  for (unsigned i = 0; i < (names ? names->count : 1); i++)
    g_ptr_array_add(group->names, (void *)(names ? names->items[i]->text : group->keyword));
  g_hash_table_insert(loader->semantics->flag_groups, (void *)group->keyword, group);
  return true;
}

bool define_clauses(Loader *loader, const Sexpr *form) {
  static const char *const KEYS[] = {":ub", ":poison", ":requires", ":include", NULL};
  GArray *options = read_definition(loader, form, loader->semantics->clause_groups, KEYS);
  if (options)
    g_hash_table_insert(loader->semantics->clause_groups, (void *)form->items[1]->text, options);
  return options != NULL;
}

static const struct {
  const char *keyword;
  bool (*load)(Loader *loader, const Sexpr *form);
  bool makes_ops;
} FORMS[] = {
    {"define-type", define_type, false},        {"define-flags", define_flags, false},
    {"define-clauses", define_clauses, false},  {"define-op", define_op, true},
    {"define-constant", define_constant, true}, {"declare-pure", declare_pure, true},
};

static bool load_form(Loader *loader, const Sexpr *form, bool ops) {
  if (form->count == 0)
    return FAIL(loader->diagnostics, form->span, "expected a definition such as (define-op ...)");
  const Sexpr *head = form->items[0];
  Suggestion suggestion = suggestion_for(head->text, strlen(head->text));
  for (size_t i = 0; i < G_N_ELEMENTS(FORMS); i++) {
    if (sexpr_is(head, FORMS[i].keyword))
      return FORMS[i].makes_ops != ops || FORMS[i].load(loader, form);
    suggestion_offer(&suggestion, FORMS[i].keyword);
  }
  return FAIL(loader->diagnostics, head->span, "unknown kind of definition '%s'%s", head->text,
              suggestion_hint(&suggestion, loader->arena));
}

static bool load_forms(Loader *loader, const GPtrArray *files, bool ops) {
  for (guint i = 0; i < files->len; i++) {
    const Sexpr *file = files->pdata[i];
    for (unsigned j = 0; j < file->count; j++)
      if (!load_form(loader, file->items[j], ops))
        return false;
  }
  return true;
}

bool semantics_load(Semantics *semantics, const GPtrArray *sources, Diagnostics *diagnostics) {
  Loader loader = {semantics, semantics->arena, diagnostics};
  g_autoptr(GPtrArray) files = g_ptr_array_new();
  for (guint i = 0; i < sources->len; i++) {
    const Source *source = sources->pdata[i];
    const Sexpr *file = sexpr_parse(semantics->arena, source, diagnostics);
    if (!file)
      return false;
    if (file->count == 0)
      return FAIL(diagnostics, ((Span){source, source->text, 0}), "the file holds no definitions");
    g_ptr_array_add(files, (void *)file);
  }
  // Ops come last, so that the order of the files does not matter to them.
  return load_forms(&loader, files, false) && load_forms(&loader, files, true);
}
