#include "support/style.h"

const Palette *palette(bool colour) {
  static const Palette PLAIN = {"", "", "", "", "", ""};
  static const Palette COLOURED = {"\033[1m", "\033[2m", "\033[1;31m", "\033[1;32m", "\033[1;33m", "\033[0m"};
  return colour ? &COLOURED : &PLAIN;
}

// XML and HTML forbid these.
static bool is_noncharacter(gunichar character) {
  return (character & 0xFFFE) == 0xFFFE || (character >= 0xFDD0 && character <= 0xFDEF);
}

void append_printable(GString *out, const char *text, size_t length) {
  for (const char *end = text + length; text < end;) {
    gunichar character = g_utf8_get_char_validated(text, end - text);
    bool valid = g_unichar_validate(character);
    bool shown = valid && !is_noncharacter(character) &&
                 (character == '\t' || character == '\n' || !g_unichar_iscntrl(character));
    g_string_append_unichar(out, shown ? character : '?');
    text = valid ? g_utf8_next_char(text) : text + 1;
  }
}

void append_list(GString *out, const GPtrArray *words, const char *conjunction) {
  for (guint i = 0; i < words->len; i++) {
    if (i > 0 && i + 1 == words->len)
      g_string_append_printf(out, " %s ", conjunction);
    else if (i > 0)
      g_string_append(out, ", ");
    g_string_append(out, words->pdata[i]);
  }
}
