#include "semantics/sexpr.h"

enum { MAX_DEPTH = 200 };

typedef struct {
  Arena *arena;
  const Source *source;
  const char *next;
  unsigned layer;
  Diagnostics *diagnostics;
} Reader;

static Span span_from(const Reader *reader, const char *start) {
  return (Span){reader->source, start, (size_t)(reader->next - start)};
}

static void skip_space(Reader *reader) {
  while (g_ascii_isspace(*reader->next) || *reader->next == ';')
    reader->next += *reader->next == ';' ? strcspn(reader->next, "\n") : 1;
}

static const Sexpr *read_sexpr(Reader *reader, unsigned depth);

// items := sexpr*, up to a closing parenthesis or the end
static bool read_items(Reader *reader, Sexpr *list, unsigned depth) {
  g_autoptr(GPtrArray) items = g_ptr_array_new();
  for (skip_space(reader); *reader->next && *reader->next != ')'; skip_space(reader)) {
    const Sexpr *item = read_sexpr(reader, depth);
    if (!item)
      return false;
    g_ptr_array_add(items, (void *)item);
  }
  list->kind = SEXPR_LIST;
  list->text = "";
  list->items = arena_copy(reader->arena, items->pdata, items->len * sizeof(void *));
  list->count = items->len;
  return true;
}

// list := '(' items ')'
static bool read_list(Reader *reader, Sexpr *list, unsigned depth) {
  Span opening = {reader->source, reader->next++, 1};
  if (depth >= MAX_DEPTH)
    return FAIL(reader->diagnostics, opening, "lists nest deeper than the limit of %d", MAX_DEPTH);
  if (!read_items(reader, list, depth + 1))
    return false;
  if (!*reader->next)
    return FAIL(reader->diagnostics, opening, "this '(' is never closed");
  reader->next++;
  return true;
}

static bool read_string(Reader *reader, Sexpr *string) {
  Span opening = {reader->source, reader->next++, 1};
  size_t length = strcspn(reader->next, "\"\n");
  if (reader->next[length] != '"')
    return FAIL(reader->diagnostics, opening, "this string does not end on its line");
  string->kind = SEXPR_STRING;
  string->text = arena_adopt(reader->arena, g_utf8_make_valid(reader->next, (gssize)length), g_free);
  reader->next += length + 1;
  return true;
}

static bool read_atom(Reader *reader, Sexpr *atom) {
  const char *start = reader->next;
  while (g_ascii_isgraph(*reader->next) && !strchr("()\";", *reader->next))
    reader->next++;
  if (reader->next == start) {
    diagnose_stray_character(reader->diagnostics, reader->source, start);
    return false;
  }
  atom->kind = SEXPR_ATOM;
  atom->text = span_copy(reader->arena, span_from(reader, start));
  return true;
}

// sexpr := list | string | atom
static const Sexpr *read_sexpr(Reader *reader, unsigned depth) {
  const char *start = reader->next;
  Sexpr *sexpr = ARENA_NEW(reader->arena, Sexpr, 1);
  bool read = *start == '('   ? read_list(reader, sexpr, depth)
              : *start == '"' ? read_string(reader, sexpr)
                              : read_atom(reader, sexpr);
  sexpr->span = span_from(reader, start);
  sexpr->layer = reader->layer;
  return read ? sexpr : NULL;
}

const Sexpr *sexpr_parse(Arena *arena, const Source *source, unsigned layer, Diagnostics *diagnostics) {
  Reader reader = {arena, source, source->text, layer, diagnostics};
  Sexpr *file = ARENA_NEW(arena, Sexpr, 1);
  if (!read_items(&reader, file, 0))
    return NULL;
  if (*reader.next) {
    diagnose_error(diagnostics, (Span){source, reader.next, 1}, "this ')' closes nothing");
    return NULL;
  }
  return file;
}
