#include "support/source.h"

static size_t unify_line_endings(char *text, size_t length) {
  char *out = memchr(text, '\r', length);
  if (!out)
    return length;
  for (const char *in = out; in < text + length; in++) {
    if (*in != '\r')
      *out++ = *in;
    else if (in[1] != '\n')
      *out++ = '\n';
  }
  *out = '\0';
  return (size_t)(out - text);
}

const Source *source_new(Arena *arena, const char *name, char *bytes, size_t length) {
  static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";
  bytes[length] = '\0';
  size_t skipped = strncmp(bytes, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0 ? strlen(BYTE_ORDER_MARK) : 0;
  Source *source = ARENA_NEW(arena, Source, 1);
  source->name = arena_string(arena, name, strlen(name));
  source->text = bytes + skipped;
  source->length = unify_line_endings(bytes + skipped, length - skipped);
  return source;
}

const Source *source_from_string(Arena *arena, const char *name, const char *text) {
  return source_new(arena, name, arena_string(arena, text, strlen(text)), strlen(text));
}

Span span_line(Span span) {
  const char *start = span.start;
  while (start > span.source->text && start[-1] != '\n')
    start--;
  return (Span){span.source, start, strcspn(start, "\n")};
}

Position span_position(Span span) {
  Position position = {1, 1};
  const char *line = span.source->text;
  for (const char *end; (end = memchr(line, '\n', (size_t)(span.start - line))); line = end + 1)
    position.line++;
  for (; line < span.start; line++)
    position.column += (*line & 0xC0) != 0x80;
  return position;
}
