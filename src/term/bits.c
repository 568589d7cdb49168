#include "term/bits.h"

#include <inttypes.h>

_Static_assert(sizeof(unsigned long) == sizeof(uint64_t), "GMP's unsigned long must hold a machine word");

void bits_get_unsigned(mpz_ptr out, Bits bits) {
  if (bits.big)
    mpz_set(out, bits.big);
  else
    mpz_set_ui(out, bits.word);
}

void bits_get_signed(mpz_ptr out, Bits bits, uint32_t width) {
  bits_get_unsigned(out, bits);
  if (mpz_tstbit(out, width - 1))
    mpz_cdiv_r_2exp(out, out, width);
}

Bits bits_wrap(mpz_ptr number, uint32_t width) {
  mpz_fdiv_r_2exp(number, number, width);
  return (Bits){mpz_get_ui(number), mpz_fits_ulong_p(number) ? NULL : number};
}

Bits bits_keep(Arena *arena, Bits bits) {
  if (!bits.big)
    return bits;
  size_t count = mpz_size(bits.big);
  const mp_limb_t *limbs = arena_copy(arena, mpz_limbs_read(bits.big), count * sizeof *limbs);
  return (Bits){bits.word, mpz_roinit_n(arena_allocate(arena, sizeof(mpz_t)), limbs, (mp_size_t)count)};
}

static Bits keep_and_clear(Arena *arena, mpz_ptr number, uint32_t width) {
  Bits bits = bits_keep(arena, bits_wrap(number, width));
  mpz_clear(number);
  return bits;
}

Bits bits_from_integer(Arena *arena, int64_t number, uint32_t width) {
  if (width <= 64)
    return bits_of((uint64_t)number & word_mask(width));
  mpz_t wide;
  mpz_init_set_si(wide, number);
  return keep_and_clear(arena, wide, width);
}

Bits bits_above_min(Arena *arena, int64_t number, uint32_t width) {
  mpz_t wide;
  mpz_init_set_si(wide, number);
  mpz_combit(wide, width - 1);
  return keep_and_clear(arena, wide, width);
}

Bits bits_from_digits(Arena *arena, const char *digits, int base, uint32_t width) {
  mpz_t wide;
  mpz_init_set_str(wide, digits, base);
  return keep_and_clear(arena, wide, width);
}

void bits_append_decimal(GString *out, Bits bits, uint32_t width, bool is_signed) {
  if (width <= 64) {
    char digits[24];
    if (is_signed)
      g_snprintf(digits, sizeof digits, "%" PRId64, word_signed(bits.word, width));
    else
      g_snprintf(digits, sizeof digits, "%" PRIu64, bits.word);
    g_string_append(out, digits);
    return;
  }
  mpz_t wide;
  mpz_init(wide);
  if (is_signed)
    bits_get_signed(wide, bits, width);
  else
    bits_get_unsigned(wide, bits);
  g_autofree char *digits = g_malloc(mpz_sizeinbase(wide, 10) + 2);
  g_string_append(out, mpz_get_str(digits, 10, wide));
  mpz_clear(wide);
}

size_t least_width_for(mpz_srcptr number) {
  size_t digits = mpz_sizeinbase(number, 2);
  bool is_power_of_two = mpz_scan1(number, 0) == digits - 1;
  return mpz_sgn(number) >= 0 || is_power_of_two ? digits : digits + 1;
}
