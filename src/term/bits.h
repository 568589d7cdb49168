// A concrete bit pattern of any width, read as an unsigned number. The width is the holder's to know.
// Patterns below 2^64 live in a machine word; wider ones point to a GMP number that someone else owns.
#pragma once

#include "support/arena.h"

#include <gmp.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
  uint64_t word;  // the low 64 bits
  mpz_srcptr big; // the whole, exactly when it is 2^64 or more
} Bits;

static inline Bits bits_of(uint64_t word) { return (Bits){word, NULL}; }

// These two are for widths from 1 to 64.
static inline uint64_t word_mask(uint32_t width) { return UINT64_MAX >> ((64 - width) & 63); }
static inline int64_t word_signed(uint64_t word, uint32_t width) {
  return (int64_t)(word << ((64 - width) & 63)) >> ((64 - width) & 63);
}

static inline bool bits_equal(Bits a, Bits b) {
  return a.word == b.word && (a.big && b.big ? mpz_cmp(a.big, b.big) == 0 : a.big == b.big);
}

void bits_get_unsigned(mpz_ptr out, Bits bits);
void bits_get_signed(mpz_ptr out, Bits bits, uint32_t width);

// Reduces `number` modulo 2^width in place. The result may point to it.
Bits bits_wrap(mpz_ptr number, uint32_t width);
// A copy that lasts as long as the arena.
Bits bits_keep(Arena *arena, Bits bits);

// `number` modulo 2^width, and the same for `number` + MIN.
Bits bits_from_integer(Arena *arena, int64_t number, uint32_t width);
Bits bits_above_min(Arena *arena, int64_t number, uint32_t width);
// `digits` must be a valid signed number in `base`; it wraps.
Bits bits_from_digits(Arena *arena, const char *digits, int base, uint32_t width);

void bits_append_decimal(GString *out, Bits bits, uint32_t width, bool is_signed);

// The least width that holds `number` as a signed or as an unsigned value.
size_t least_width_for(mpz_srcptr number);
