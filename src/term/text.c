#include "term/text.h"

#include "term/floats.h"

#include <string.h>

const char *value_text(Arena *arena, Sort sort, Bits bits) {
  if (sort == 1)
    return bits.word ? "true" : "false";
  GString *text = g_string_new("");
  if (sort_is_float(sort))
    float_append(text, sort, bits.word);
  else
    bits_append_decimal(text, bits, (uint32_t)sort, true);
  return arena_take_text(arena, text);
}

const char *value_remark(Arena *arena, Sort sort, Bits bits) {
  if (sort_is_float(sort))
    return float_is_nan(sort, bits.word) && bits.word != float_nan(sort)
               ? arena_printf(arena, "0x%" G_GINT64_MODIFIER "X", bits.word)
               : NULL;
  if (sort > 1 && bits_equal(bits, bits_above_min(arena, 0, (uint32_t)sort)))
    return "MIN";
  return sort > 1 && bits_equal(bits, bits_above_min(arena, -1, (uint32_t)sort)) ? "MAX" : NULL;
}

static bool integer_from_text(Arena *arena, uint32_t width, const char *text, Bits *bits) {
  bool negative = text[0] == '-', hexadecimal = g_str_has_prefix(text + negative, "0x");
  const char *digits = text + negative + (hexadecimal ? 2 : 0);
  if (!*digits || digits[strspn(digits, hexadecimal ? "0123456789abcdefABCDEF" : "0123456789")])
    return false;
  mpz_t number;
  mpz_init_set_str(number, digits, hexadecimal ? 16 : 10);
  if (negative)
    mpz_neg(number, number);
  bool fits = least_width_for(number) <= width;
  *bits = bits_keep(arena, bits_wrap(number, width));
  mpz_clear(number);
  return fits;
}

// Its values are written as they are in f32.
static bool scale_from_text(Arena *arena, const char *text, Bits *bits) {
  uint64_t wanted = 0, wide = 0;
  for (bits->word = 0; bits->word <= UINT8_MAX && float_from_text(SORT_F32, text, &wanted); bits->word++)
    if (float_from_text(SORT_F32, value_text(arena, SORT_SCALE, *bits), &wide) && wide == wanted)
      return true;
  return false;
}

bool value_from_text(Arena *arena, Sort sort, const char *text, Bits *bits) {
  uint32_t width = (uint32_t)sort & MAX_WIDTH;
  *bits = bits_of(0);
  if (sort == SORT_SCALE && !g_str_has_prefix(text, "0x"))
    return scale_from_text(arena, text, bits);
  if (sort_is_float(sort))
    return g_str_has_prefix(text, "0x") ? integer_from_text(arena, width, text, bits)
                                        : float_from_text(sort, text, &bits->word);
  if (strcmp(text, "true") == 0 || strcmp(text, "false") == 0) {
    bits->word = text[0] == 't';
    return width == 1;
  }
  if (strcmp(text, "MIN") != 0 && strcmp(text, "MAX") != 0)
    return integer_from_text(arena, width, text, bits);
  *bits = bits_above_min(arena, text[1] == 'I' ? 0 : -1, width);
  return true;
}
