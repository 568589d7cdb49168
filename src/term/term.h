// Width-generic terms: the one language in which op meanings, rules and proof goals are written.
// A program is an array of terms in which operands come before their users. Every term is total and means what
// its SMT-LIB namesake means; poison and UB are ordinary Boolean terms on top.
// This header needs no library, since emitted tables include it.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
  MAX_WIDTH = (1 << 24) - 1, // MLIR's own limit
  MAX_WIDTH_VARIABLES = 6,
};

// A positive sort is a bit-vector. Its low 24 bits are the width, and a float has its format above them: a float is
// held as bits, so that a NaN keeps its payload. Widths themselves are of the integer sort.
typedef int32_t Sort;
enum {
  SORT_BOOL = 0,
  SORT_INTEGER = -1,
  SORT_F16 = 1 << 24 | 16,
  SORT_BF16 = 2 << 24 | 16,
  SORT_F32 = 3 << 24 | 32,
  SORT_F64 = 4 << 24 | 64,
  SORT_SCALE = 5 << 24 | 8, // f8E8M0FNU: a power of two or NaN. It can only be tested, compared and widened
};

static inline Sort sort_of_variable(unsigned variable) { return -2 - (Sort)variable; }
static inline unsigned sort_variable(Sort sort) { return (unsigned)(-2 - sort); }
static inline bool sort_is_variable(Sort sort) { return sort < SORT_INTEGER; }
static inline bool sort_is_bits(Sort sort) { return sort > 0 || sort_is_variable(sort); }

static inline bool sort_is_float(Sort sort) { return sort > MAX_WIDTH; }

// `widths` has the width of each variable, or the whole sort of one that stands for a float.
static inline Sort sort_at(Sort sort, const uint32_t *widths) {
  return sort_is_variable(sort) ? (Sort)widths[sort_variable(sort)] : sort;
}
// Of a sort that is no variable.
static inline uint32_t fixed_width(Sort sort) { return (uint32_t)sort & MAX_WIDTH; }
static inline uint32_t sort_width(Sort sort, const uint32_t *widths) { return fixed_width(sort_at(sort, widths)); }

// The `number` of a float term that rounds, in the order of MLIR's own rounding modes.
typedef enum { ROUND_NEAREST_EVEN, ROUND_DOWN, ROUND_UP, ROUND_TO_ZERO, ROUND_NEAREST_AWAY } Rounding;

// X(kind, operand count)
#define TERM_KINDS(X)                                                                                                  \
  X(TERM_NUMBER, 0) /* `number`, or `digits` where it does not fit; wraps. As a Boolean, 0 or 1 */                     \
  X(TERM_INPUT, 0)  /* input `number` */                                                                               \
  X(TERM_WIDTH, 0)  /* the width of variable `number` */                                                               \
  X(TERM_MIN, 0)    /* the least signed value */                                                                       \
  X(TERM_NOT, 1)                                                                                                       \
  X(TERM_AND, 2)                                                                                                       \
  X(TERM_OR, 2)                                                                                                        \
  X(TERM_ITE, 3)   /* never of the integer sort, so that integers depend on widths alone */                            \
  X(TERM_EQUAL, 2) /* of any sort */                                                                                   \
  X(TERM_LESS, 2)  /* of integers */                                                                                   \
  X(TERM_BELOW, 2) /* a bit-vector, read as unsigned, is less than an integer */                                       \
  X(TERM_WRAP, 1)  /* the low bits of an integer */                                                                    \
  X(TERM_ADD, 2)   /* these three: of bit-vectors or of integers */                                                    \
  X(TERM_SUB, 2)                                                                                                       \
  X(TERM_MUL, 2)                                                                                                       \
  X(TERM_UDIV, 2)                                                                                                      \
  X(TERM_UREM, 2)                                                                                                      \
  X(TERM_SDIV, 2)                                                                                                      \
  X(TERM_SREM, 2)                                                                                                      \
  X(TERM_UMULH, 2) /* the high half of the full product */                                                             \
  X(TERM_SMULH, 2)                                                                                                     \
  X(TERM_BIT_NOT, 1)                                                                                                   \
  X(TERM_BIT_AND, 2)                                                                                                   \
  X(TERM_BIT_OR, 2)                                                                                                    \
  X(TERM_BIT_XOR, 2)                                                                                                   \
  X(TERM_SHL, 2)                                                                                                       \
  X(TERM_LSHR, 2)                                                                                                      \
  X(TERM_ASHR, 2)                                                                                                      \
  X(TERM_CLZ, 1)                                                                                                       \
  X(TERM_CTZ, 1)                                                                                                       \
  X(TERM_POPCOUNT, 1)                                                                                                  \
  X(TERM_ZERO_RESIZE, 1) /* extends or truncates to the term's own sort */                                             \
  X(TERM_SIGN_RESIZE, 1)                                                                                               \
  X(TERM_ULT, 2)                                                                                                       \
  X(TERM_SLT, 2)                                                                                                       \
  X(TERM_UADDO, 2) /* the exact result does not fit */                                                                 \
  X(TERM_SADDO, 2)                                                                                                     \
  X(TERM_SSUBO, 2)                                                                                                     \
  X(TERM_UMULO, 2)                                                                                                     \
  X(TERM_SMULO, 2)                                                                                                     \
  /* Floats, as in IEEE 754. A NaN that they make is the positive quiet one without a payload. */                      \
  X(TERM_FLOAT, 0) /* the decimal in `digits`, or "inf", "-inf" or "nan"; it rounds to the nearest */                  \
  X(TERM_FADD, 2)                                                                                                      \
  X(TERM_FSUB, 2)                                                                                                      \
  X(TERM_FMUL, 2)                                                                                                      \
  X(TERM_FDIV, 2)                                                                                                      \
  X(TERM_FMOD, 2) /* C's fmod */                                                                                       \
  X(TERM_FSQRT, 1)                                                                                                     \
  X(TERM_FMA, 3)                                                                                                       \
  X(TERM_FROUND, 1)   /* to a whole number */                                                                          \
  X(TERM_FCONVERT, 1) /* to the term's own format */                                                                   \
  X(TERM_FROM_SIGNED, 1)                                                                                               \
  X(TERM_FROM_UNSIGNED, 1)                                                                                             \
  X(TERM_TO_INTEGER, 1)  /* rounds to zero, and wraps; 0 for an infinity or a NaN */                                   \
  X(TERM_FITS_SIGNED, 2) /* rounded to zero, the float fits as many bits as the integer operand says */                \
  X(TERM_FITS_UNSIGNED, 2)                                                                                             \
  X(TERM_FLESS, 2)                                                                                                     \
  X(TERM_FEQUAL, 2) /* the zeros are equal, and a NaN equals nothing */                                                \
  X(TERM_IS_NAN, 1)                                                                                                    \
  X(TERM_IS_INFINITE, 1)                                                                                               \
  X(TERM_UNKNOWN, 3) /* the uninterpreted function that `digits` names; spare operands are FALSE_TERM */

#define TERM_KIND_ENUMERATOR(kind, operands) kind,
typedef enum { TERM_KINDS(TERM_KIND_ENUMERATOR) } TermKind;

static inline bool kind_is_float(TermKind kind) { return kind >= TERM_FLOAT && kind < TERM_UNKNOWN; }

// An index into a program. Every program starts with false and true.
typedef uint32_t TermId;
enum { FALSE_TERM, TRUE_TERM };

typedef struct {
  TermKind kind;
  Sort sort;
  TermId operands[3]; // FALSE_TERM beyond the kind's count
  int64_t number;
  const char *digits; // signed decimal, or as its kind says
} Term;

unsigned term_operand_count(TermKind kind);
const char *term_kind_name(TermKind kind);

// Sets `used[id]` for everything that the terms already marked there depend on.
void terms_mark_operands(const Term *terms, size_t count, bool *used);
