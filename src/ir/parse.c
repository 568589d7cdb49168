// Reads the top level of a file: ops, alias definitions, resource sections, and the `// -----` between chunks.
#include "ir/parser.h"
#include "ir/text.h"

// alias := ('#name' '=' attribute) | ('!name' '=' type)
static bool parse_alias(Parser *parser) {
  Scanner *scanner = &parser->scanner;
  Span name;
  Alias *alias = ARENA_NEW(parser->arena, Alias, 1);
  alias->module = parser->module;
  if (!scan_name(scanner, scan_peek(scanner), "an alias", &name) || !scan_expect(scanner, '='))
    return false;
  char *key = span_copy(parser->arena, name);
  const Alias *earlier = g_hash_table_lookup(parser->aliases, key);
  if (earlier && earlier->module == parser->module)
    return FAIL(parser->diagnostics, name, "the alias %s is defined twice", key);
  const char *start = scan_start(scanner);
  if (key[0] == '!') {
    alias->type = parse_type(parser);
    if (!alias->type)
      return false;
    scanner->next = start;
  }
  if (!scan_attribute(scanner, &alias->text))
    return false;
  Span whole = span_between(name, alias->text);
  g_array_append_val(parser->module->aliases, whole);
  alias->text = expand_alias(parser, alias->text);
  g_hash_table_insert(parser->aliases, key, alias);
  return true;
}

// trailer := '{-#' ... '#-}'
static bool parse_trailer(Parser *parser) {
  Span text;
  if (!scan_brackets(&parser->scanner, &text))
    return false;
  g_array_append_val(parser->module->trailers, text);
  return true;
}

static bool parse_item(Parser *parser) {
  char first = scan_peek(&parser->scanner);
  if (first == '#' || first == '!')
    return parse_alias(parser);
  return strncmp(parser->scanner.next, "{-#", 3) == 0 ? parse_trailer(parser) : parse_op(parser);
}

// Aliases outlive their chunk, so that a file also reads well where its `// -----` is just a comment.
static bool parse_chunk(Parser *parser, Module *module) {
  Scanner *scanner = &parser->scanner;
  module->top = module_add_region(module);
  RegionScope scope = {.region = module->top, .block = module_add_block(module)};
  module->regions.at[module->top].first = scope.block;
  parser->module = module;
  parser->scope = &scope;
  bool parsed = true;
  for (bool first = true; parsed && scan_peek(scanner) && (first || scanner->after_separator != scanner->next);
       first = false)
    parsed = parse_item(parser);
  parsed = parsed && check_forward_references(parser, 0);
  if (parsed && scope.labels)
    parsed = FAIL(parser->diagnostics, scanned_since(scanner, scanner->next), "an op at the top level cannot branch");
  g_clear_pointer(&scope.labels, g_hash_table_unref);
  names_forget(&parser->names, 1);
  parser->scope = NULL;
  return parsed;
}

GPtrArray *parse_mlir(Arena *arena, const Source *source, const Semantics *semantics, Diagnostics *diagnostics) {
  g_autoptr(Arena) scratch = arena_new();
  Parser parser = {.scanner = {source, source->text, diagnostics, NULL},
                   .arena = scratch,
                   .diagnostics = diagnostics,
                   .evaluator = evaluator_new(scratch),
                   .names = name_table_new(scratch),
                   .forward = arena_string_table(scratch),
                   .aliases = arena_string_table(scratch)};
  push_type(&parser, 0); // so that the stack has an address even while no op has pushed
  GPtrArray *modules = arena_pointer_array(arena);
  bool parsed = true;
  while (parsed && scan_peek(&parser.scanner)) {
    g_ptr_array_add(modules, module_new(arena, semantics));
    parsed = parse_chunk(&parser, modules->pdata[modules->len - 1]);
  }
  g_free(parser.references.at);
  g_free(parser.words.at);
  return parsed ? modules : NULL;
}
