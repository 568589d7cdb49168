#include "term/evaluate_float.h"

#include "term/real.h"

static int round_to_whole(mpfr_ptr out, mpfr_srcptr number, Rounding rounding) {
  static const mpfr_rnd_t MODES[] = {MPFR_RNDN, MPFR_RNDD, MPFR_RNDU, MPFR_RNDZ};
  if (rounding == ROUND_NEAREST_AWAY)
    mpfr_round(out, number);
  else
    mpfr_rint(out, number, MODES[rounding]);
  return 0;
}

// Not 0 where the result is inexact.
static int compute(mpfr_ptr out, const Term *term, mpfr_srcptr a, mpfr_srcptr b, mpfr_srcptr c, mpfr_rnd_t mode) {
  switch (term->kind) {
  case TERM_FADD: return mpfr_add(out, a, b, mode);
  case TERM_FSUB: return mpfr_sub(out, a, b, mode);
  case TERM_FMUL: return mpfr_mul(out, a, b, mode);
  case TERM_FDIV: return mpfr_div(out, a, b, mode);
  case TERM_FMOD: return mpfr_fmod(out, a, b, mode);
  case TERM_FSQRT: return mpfr_sqrt(out, a, mode);
  case TERM_FMA: return mpfr_fma(out, a, b, c, mode);
  case TERM_FROUND: return round_to_whole(out, a, (Rounding)term->number);
  default: return mpfr_set(out, a, mode);
  }
}

static uint64_t arithmetic(const Term *term, mpfr_srcptr a, mpfr_srcptr b, mpfr_srcptr c, Sort to) {
  DECLARE_REAL(result);
  bool inexact = compute(result, term, a, b, c, MPFR_RNDZ) != 0;
  // A sum that cancels is -0.0 when it rounds down.
  if (mpfr_zero_p(result) && term->number == ROUND_DOWN)
    compute(result, term, a, b, c, MPFR_RNDD);
  return real_round(result, inexact, to, (Rounding)term->number);
}

static uint64_t from_integer(mpz_ptr scratch, const Term *term, Bits integer, uint32_t width, Sort to) {
  DECLARE_REAL(result);
  if (term->kind == TERM_FROM_SIGNED)
    bits_get_signed(scratch, integer, width);
  else
    bits_get_unsigned(scratch, integer);
  bool inexact = mpfr_set_z(result, scratch, MPFR_RNDZ) != 0;
  return real_round(result, inexact, to, (Rounding)term->number);
}

static bool fits(mpfr_srcptr number, int64_t width, bool is_signed) {
  DECLARE_REAL(whole);
  mpfr_trunc(whole, number);
  long magnitude = CLAMP(width, 1, MAX_WIDTH) - is_signed;
  return mpfr_number_p(whole) && mpfr_cmp_si_2exp(whole, is_signed ? -1 : 0, magnitude) >= 0 &&
         mpfr_cmp_si_2exp(whole, 1, magnitude) < 0;
}

Bits evaluate_float(mpz_ptr out, const Term *term, const Bits *operands, Sort from, Sort to) {
  uint64_t literal = 0;
  if (term->kind == TERM_FLOAT)
    return bits_of(float_from_text(to, term->digits, &literal) ? literal : float_nan(to));
  if (term->kind == TERM_IS_NAN)
    return bits_of(float_is_nan(from, operands[0].word));
  if (term->kind == TERM_FROM_SIGNED || term->kind == TERM_FROM_UNSIGNED)
    return bits_of(from_integer(out, term, operands[0], fixed_width(from), to));

  DECLARE_REAL(a);
  DECLARE_REAL(b);
  DECLARE_REAL(c);
  real_of_float(a, from, operands[0].word);
  real_of_float(b, from, operands[1].word);
  real_of_float(c, from, operands[2].word);
  switch (term->kind) {
  case TERM_TO_INTEGER: mpfr_get_z(out, a, MPFR_RNDZ); return bits_wrap(out, fixed_width(to));
  case TERM_FITS_SIGNED:
  case TERM_FITS_UNSIGNED: return bits_of(fits(a, (int64_t)operands[1].word, term->kind == TERM_FITS_SIGNED));
  case TERM_FLESS: return bits_of(mpfr_less_p(a, b) != 0);
  case TERM_FEQUAL: return bits_of(mpfr_equal_p(a, b) != 0);
  case TERM_IS_INFINITE: return bits_of(mpfr_inf_p(a) != 0);
  default: return bits_of(arithmetic(term, a, b, c, to));
  }
}

uint64_t evaluate_unknown(const Term *term, const Bits *operands) {
  uint64_t hash = g_str_hash(term->digits);
  for (size_t i = 0; i < G_N_ELEMENTS(term->operands); i++) {
    hash = (hash + operands[i].word) * 0xD6E8FEB86659FD93U;
    hash ^= hash >> 32;
  }
  return hash;
}
