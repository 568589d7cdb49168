// Which laws the integer encoding states for each kind of term, once the plain facts have not been enough.
#include "prove/encoder.h"

// The size of a product is the product of the sizes.
static void multiply_magnitudes(Encoder *encoder, const Term *term) {
  if (term->kind != TERM_MUL)
    return;
  Z3_ast a = encode_operand(encoder, term, 0, SIGNED), b = encode_operand(encoder, term, 1, SIGNED);
  Z3_ast product = exact_product(encoder, a, b);
  a = encode_operand(encoder, term, 0, MAGNITUDE);
  add_fact(encoder, EQ(SIZE(product), exact_product(encoder, a, encode_operand(encoder, term, 1, MAGNITUDE))));
}

// A signed division divides the sizes, and then sets the signs.
static void divide_magnitudes(Encoder *encoder, const Term *term) {
  Z3_ast a = encode_operand(encoder, term, 0, SIGNED), b = encode_operand(encoder, term, 1, SIGNED);
  Division sizes = divide_term(encoder, term->operands[0], MAGNITUDE, encode_operand(encoder, term, 1, MAGNITUDE));
  Z3_ast q = unknown_function(encoder, "signed_quotient", a, b),
         r = unknown_function(encoder, "signed_remainder", a, b);
  add_fact_if(encoder, NOT(IS(b, 0)),
              AND(EQ(q, ITE(EQ(NEGATIVE(a), NEGATIVE(b)), sizes.quotient, NEG(sizes.quotient))),
                  EQ(r, ITE(NEGATIVE(a), NEG(sizes.remainder), sizes.remainder))));
  multiply_magnitudes(encoder, encoder_term(encoder, term->operands[0]));
  multiply_magnitudes(encoder, encoder_term(encoder, term->operands[1]));
}

// A right shift by s leaves N - s bits, and the two kinds differ only in the sign that they read into them.
static void shift_right(Encoder *encoder, const Term *term) {
  const Range *range = range_of(encoder, term->sort);
  Z3_ast amount = encode_operand(encoder, term, 1, UNSIGNED), power = power_of_two(encoder, amount);
  Z3_ast within = LE(amount, range->width), rest = complementary_power(encoder, term);
  add_fact_if(encoder, within, EQ(exact_product(encoder, rest, power), range->modulus));
  if (term->kind == TERM_LSHR) {
    divide_term(encoder, term->operands[0], UNSIGNED, power);
    return;
  }
  Division own = divide_term(encoder, term->operands[0], SIGNED, power);
  Division logical = divide(encoder, encode_operand(encoder, term, 0, UNSIGNED), power);
  add_fact_if(encoder, within,
              AND(EQ(logical.quotient, ITE(NEGATIVE(own.dividend), PLUS(own.quotient, rest), own.quotient)),
                  EQ(logical.remainder, own.remainder)));
}

// A left shift is the exact product of the bits that it keeps and the power.
static void shift_left(Encoder *encoder, TermId id, View view) {
  const Term *term = encoder_term(encoder, id);
  Z3_ast amount = encode_operand(encoder, term, 1, UNSIGNED), kept = kept_bits(encoder, term, view);
  Z3_ast product = exact_product(encoder, kept, power_of_two(encoder, amount));
  add_fact_if(encoder, LT(amount, range_of(encoder, term->sort)->width), EQ(encode_value(encoder, id, view), product));
}

// The range from which an operand was extended, or else its own.
static const Range *narrow_range(Encoder *encoder, TermId id) {
  const Term *term = encoder_term(encoder, id);
  const Range *own = range_of(encoder, term->sort);
  return is_resize(term) && may_hold(encoder, LT(operand_range(encoder, term)->width, own->width))
             ? operand_range(encoder, term)
             : own;
}

// A product needs no more bits than its operands together.
static void bound_product(Encoder *encoder, const Term *term, View view) {
  const Range *left = narrow_range(encoder, term->operands[0]), *right = narrow_range(encoder, term->operands[1]);
  if (left == operand_range(encoder, term) || right == operand_range(encoder, term))
    return;
  Z3_ast a = encode_operand(encoder, term, 0, view), b = encode_operand(encoder, term, 1, view);
  Z3_ast product = exact_product(encoder, a, b), bound = power_of_two(encoder, PLUS(left->width, right->width));
  add_fact_if(encoder, AND(in_range(encoder, left, view, a), in_range(encoder, right, view, b)),
              view == SIGNED ? LE(TIMES(INT(4), SIZE(product)), bound) : LT(product, bound));
}

static void multiply_out(Encoder *encoder, const Term *term, View view) {
  add_distribution(encoder, term, view);
  bound_product(encoder, term, view);
}

static void take_high_half(Encoder *encoder, const Term *term, View view) {
  Z3_ast a = encode_operand(encoder, term, 0, view), b = encode_operand(encoder, term, 1, view);
  Z3_ast product = exact_product(encoder, a, b);
  multiply_out(encoder, term, view);
  divide_product(encoder, divide(encoder, product, range_of(encoder, term->sort)->modulus), term, view);
}

// A bitwise op on a shifted value splits where the shift does.
static void split_at_shifts(Encoder *encoder, TermId id) {
  const Term *term = encoder_term(encoder, id);
  for (unsigned i = 0; i < term_operand_count(term->kind); i++) {
    const Term *operand = encoder_term(encoder, term->operands[i]);
    if (operand->kind == TERM_SHL)
      divide_term(encoder, id, UNSIGNED, power_of_two(encoder, encode_operand(encoder, operand, 1, UNSIGNED)));
  }
}

static void keep_low_bits(Encoder *encoder, TermId id) {
  const Term *term = encoder_term(encoder, id);
  const Range *range = range_of(encoder, term->sort), *from = operand_range(encoder, term);
  if (!may_hold(encoder, LE(range->width, from->width)))
    return;
  add_residue(encoder, id);
  Division low = divide_term(encoder, term->operands[0], UNSIGNED, range->modulus);
  add_fact_if(encoder, LE(range->width, from->width), EQ(encode_value(encoder, id, UNSIGNED), low.remainder));
}

// A value is an odd multiple of its lowest one.
static void factor_lowest_one(Encoder *encoder, TermId id) {
  const Term *term = encoder_term(encoder, id);
  Z3_ast lowest = power_of_two(encoder, encode_value(encoder, id, UNSIGNED));
  add_fact(encoder, IS(divide(encoder, encode_operand(encoder, term, 0, UNSIGNED), lowest).remainder, 0));
}

static void add_laws_of(Encoder *encoder, TermId id) {
  const Term *term = encoder_term(encoder, id);
  switch (term->kind) {
  case TERM_ADD:
  case TERM_SUB: add_residue(encoder, id); break;
  case TERM_MUL:
    add_residue(encoder, id);
    multiply_out(encoder, term, encoder->home);
    break;
  case TERM_UMULO: multiply_out(encoder, term, UNSIGNED); break;
  case TERM_SMULO: multiply_out(encoder, term, SIGNED); break;
  case TERM_UMULH: take_high_half(encoder, term, UNSIGNED); break;
  case TERM_SMULH: take_high_half(encoder, term, SIGNED); break;
  case TERM_UDIV:
  case TERM_UREM: divide_term(encoder, term->operands[0], UNSIGNED, encode_operand(encoder, term, 1, UNSIGNED)); break;
  case TERM_SDIV:
  case TERM_SREM: divide_magnitudes(encoder, term); break;
  case TERM_SHL:
    add_residue(encoder, id);
    add_distribution(encoder, term, encoder->home);
    shift_left(encoder, id, encoder->home);
    break;
  case TERM_LSHR:
  case TERM_ASHR: shift_right(encoder, term); break;
  case TERM_BIT_AND:
  case TERM_BIT_OR:
  case TERM_BIT_XOR: split_at_shifts(encoder, id); break;
  case TERM_ZERO_RESIZE:
  case TERM_SIGN_RESIZE: keep_low_bits(encoder, id); break;
  case TERM_CTZ: factor_lowest_one(encoder, id); break;
  case TERM_POPCOUNT:
    if (is_bitwise(encoder_term(encoder, term->operands[0])))
      add_fact(encoder, EQ(encode_value(encoder, id, UNSIGNED), ones_of_bitwise(encoder, term->operands[0])));
    break;
  default: break;
  }
}

void add_laws(Encoder *encoder, Z3_model model) {
  encoder->has_laws = true;
  set_model(encoder, model);
  relate_divisions(encoder);
  for (TermId id = 0; id <= encoder->query->goal; id++)
    if ((encoder->views[id][SIGNED] || encoder->views[id][UNSIGNED]) && encoder_term(encoder, id)->sort != SORT_INTEGER)
      add_laws_of(encoder, id);
  set_model(encoder, NULL);
}
