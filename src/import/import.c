#include "import/import.h"

#include "import/translation.h"

// Text from the file may not leave a comment's line, or reach a terminal as a control character.
static const char *one_line(Arena *arena, const char *text) {
  char *line = arena_adopt(arena, g_utf8_make_valid(text, -1), g_free);
  for (char *at = line; *at; at++)
    if (g_ascii_iscntrl(*at))
      *at = ' ';
  return line;
}

// tblgen's numbers for nameless records change with every include, so such a pattern is named after its place.
static const char *name_of(Arena *arena, const Definition *definition, GHashTable *taken) {
  if (!json_is_true(json_object_get(definition->record, "!anonymous")))
    return unique_name(arena, taken, record_text(definition->record, "!name"));
  g_autofree char *file = g_path_get_basename(definition->file);
  return unique_name(arena, taken, arena_printf(arena, "%.*s_%u", (int)strcspn(file, "."), file, definition->line));
}

// A source in which `text` starts at the pattern's line.
static const Source *place_text(Arena *arena, const Definition *definition, const char *text) {
  g_autofree char *lines = g_strnfill(definition->line - 1, '\n');
  return source_from_string(arena, definition->file, arena_printf(arena, "%s%s", lines, text));
}

// One pattern gets one verdict, so the cases of its further rules become alternatives of the first.
static Rule *join_rules(const GPtrArray *rules) {
  Rule *first = rules->pdata[0];
  for (guint i = 1; i < rules->len; i++) {
    const Rule *next = rules->pdata[i];
    unsigned earlier = ((const Case *)first->cases->pdata[first->cases->len - 1])->alternative + 1;
    for (guint j = 0; j < next->cases->len; j++) {
      Case *moved = next->cases->pdata[j];
      moved->alternative += earlier;
      moved->label = moved->label ? moved->label : next->name;
      g_ptr_array_add(first->cases, moved);
    }
    first->text = span_between(first->text, next->text);
  }
  return first;
}

static Imported import_pattern(const Importer *importer, Arena *arena, const Definition *definition, const char *name) {
  g_autoptr(Arena) scratch = arena_new();
  const char *refusal = NULL, *text = write_rules(importer, scratch, definition->record, name, &refusal);
  const GPtrArray *rules = text ? read_privately(importer, arena, place_text(arena, definition, text), &refusal) : NULL;
  const char *place = arena_printf(arena, "// %s:%u\n", one_line(arena, definition->file), definition->line);
  if (rules)
    return (Imported){join_rules(rules), arena_printf(arena, "%s%s", place, text)};
  const Source *source = place_text(arena, definition, arena_printf(arena, "def %s", name));
  Span line = span_line((Span){source, source->text + definition->line - 1, 0});
  Rule *rule = ARENA_NEW(arena, Rule, 1);
  *rule = (Rule){.name = name,
                 .span = line,
                 .text = line,
                 .cases = arena_pointer_array(arena),
                 .unsupported = one_line(arena, refusal)};
  return (Imported){rule, arena_printf(arena, "%s// unsupported %s: %s\n", place, name, rule->unsupported)};
}

bool import_patterns(RuleLibrary *library, const Source *source, ImportOptions options, GArray *imported,
                     Diagnostics *diagnostics) {
  Arena *arena = library->arena;
  Importer importer = {library->semantics, records_read(arena, source, options.folders, diagnostics), options.helpers};
  if (!importer.records)
    return false;
  const GArray *definitions = records_patterns(importer.records);
  GHashTable *taken = arena_string_table(arena);
  for (guint i = 0; i < definitions->len; i++) {
    const Definition *definition = &g_array_index(definitions, Definition, i);
    Imported one = import_pattern(&importer, arena, definition, name_of(arena, definition, taken));
    if (!rule_library_claim(library, one.rule, diagnostics))
      return false;
    g_ptr_array_add(library->rules, one.rule);
    g_array_append_val(imported, one);
  }
  return definitions->len > 0 || FAIL(diagnostics, ((Span){source, source->text, 0}),
                                      "the file holds no patterns, so there is nothing to prove");
}
