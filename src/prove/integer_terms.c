// The integer encoding of each kind of term. encoder.h says why it is sound.
#include "prove/encoder.h"

// A value in the view that suits it.
typedef struct {
  Z3_ast value;
  View view;
} Viewed;

typedef struct {
  Z3_ast quotient, remainder;
} Division;

static Z3_ast encode_plain(Encoder *encoder, TermId id);

static Z3_ast operand(Encoder *encoder, const Term *term, unsigned index, View view) {
  return encode_value(encoder, term->operands[index], view);
}

static const Range *operand_range(Encoder *encoder, const Term *term) {
  return range_of(encoder, encoder_term(encoder, term->operands[0])->sort);
}

// Any integer, wrapped.
static Viewed wrap(Encoder *encoder, const Range *range, View view, Z3_ast exact) {
  Z3_ast value = unknown_function(encoder, view == SIGNED ? "signed_wrap" : "unsigned_wrap", range, exact, NULL);
  add_fact(encoder, in_range(encoder, range, view, value));
  add_wrapping(encoder, range, view, ALWAYS, value, exact);
  return (Viewed){value, view};
}

static Z3_ast numeral(Encoder *encoder, const char *digits) {
  return Z3_mk_numeral(encoder->context, digits, Z3_mk_int_sort(encoder->context));
}

// A literal is a plain numeral wherever it can be, which keeps products with it linear.
static Viewed encode_number(Encoder *encoder, const Term *term, const Range *range, View view) {
  const char *digits = term->digits ? term->digits : arena_printf(encoder->arena, "%" G_GINT64_FORMAT, term->number);
  if (!range->open) {
    g_autoptr(GString) exact = g_string_new("");
    bits_append_decimal(exact, bits_from_digits(encoder->arena, digits, 10, range->least), range->least,
                        view == SIGNED);
    return (Viewed){numeral(encoder, exact->str), view};
  }
  mpz_t number;
  mpz_init_set_str(number, digits, 10);
  size_t needed = least_width_for(number);
  mpz_clear(number);
  Z3_ast value = numeral(encoder, digits);
  if (needed > range->least)
    return wrap(encoder, range, view, value);
  if (digits[0] == '-')
    return (Viewed){view == SIGNED ? value : PLUS(value, range->modulus), view};
  return (Viewed){value, needed < range->least ? view : UNSIGNED};
}

// A sum or a difference of values in range is at most one modulus out of range.
static Z3_ast wrap_once(Encoder *encoder, const Range *range, View view, Z3_ast exact) {
  Z3_ast least = view == SIGNED ? NEG(range->half) : INT(0), beyond = view == SIGNED ? range->half : range->modulus;
  return ITE(LT(exact, least), PLUS(exact, range->modulus),
             ITE(LT(exact, beyond), exact, MINUS(exact, range->modulus)));
}

// The wrapped product of two integers, in the home view. Nothing ties it to the exact product yet.
static Z3_ast product(Encoder *encoder, const Range *range, Z3_ast a, Z3_ast b) {
  Z3_ast value = unknown_function(encoder, "product", range, a, b);
  add_fact(encoder, AND(in_range(encoder, range, encoder->home, value),
                        EQ(value, unknown_function(encoder, "product", range, b, a))));
  return value;
}

// The wrapped product of a term's operands, tied to their exact product in `view`, which is put in `*exact`.
static Z3_ast multiply(Encoder *encoder, const Term *term, View view, Z3_ast *exact) {
  const Range *range = operand_range(encoder, term);
  Z3_ast a = operand(encoder, term, 0, encoder->home), b = operand(encoder, term, 1, encoder->home);
  Z3_ast value = product(encoder, range, a, b);
  a = operand(encoder, term, 0, view);
  *exact = exact_product(encoder, a, operand(encoder, term, 1, view));
  add_wrapping(encoder, range, view, ALWAYS, change_view(encoder, range, value, encoder->home, view), *exact);
  return value;
}

static Viewed encode_product(Encoder *encoder, const Term *term, View view) {
  Z3_ast exact = NULL;
  return (Viewed){multiply(encoder, term, view, &exact), encoder->home};
}

// The exact product is the high half times the modulus, plus the low half read as unsigned.
static Viewed encode_high_half(Encoder *encoder, const Term *term, const Range *range, View view) {
  Z3_ast exact = NULL;
  Z3_ast low = change_view(encoder, range, multiply(encoder, term, view, &exact), encoder->home, UNSIGNED);
  Z3_ast high = unknown_function(encoder, view == SIGNED ? "signed_high" : "unsigned_high", range, exact, NULL);
  add_fact(encoder, AND(in_range(encoder, range, view, high),
                        EQ(exact, PLUS(exact_product(encoder, high, range->modulus), low))));
  return (Viewed){high, view};
}

// Rounds down. `a` is in range in `view`, and `b` is not negative. By zero, only the range is known.
static Division divide_down(Encoder *encoder, const Range *range, View view, Z3_ast a, Z3_ast b) {
  Z3_ast q = unknown_function(encoder, view == SIGNED ? "floor_quotient" : "quotient", range, a, b);
  Z3_ast r = unknown_function(encoder, view == SIGNED ? "floor_remainder" : "remainder", range, a, b);
  add_fact(encoder, AND(in_range(encoder, range, view, q), LE(INT(0), r)));
  add_fact_if(encoder, IS(b, 0), LT(r, range->modulus));
  Z3_ast shrinks = ITE(NEGATIVE(a), AND(LE(a, q), NEGATIVE(q)), AND(LE(INT(0), q), LE(q, a)));
  add_fact_if(encoder, NOT(IS(b, 0)), AND(AND(EQ(a, PLUS(exact_product(encoder, q, b), r)), LT(r, b)), shrinks));
  return (Division){q, r};
}

// Rounds to zero. By zero and for MIN by -1, only the range is known.
static Division divide_signed(Encoder *encoder, const Range *range, Z3_ast a, Z3_ast b) {
  Z3_ast q = unknown_function(encoder, "signed_quotient", range, a, b);
  Z3_ast r = unknown_function(encoder, "signed_remainder", range, a, b);
  add_fact(encoder, AND(in_range(encoder, range, SIGNED, q), in_range(encoder, range, SIGNED, r)));
  Z3_ast defined = NOT(OR(IS(b, 0), AND(EQ(a, NEG(range->half)), IS(b, -1))));
  Z3_ast size = ITE(NEGATIVE(b), NEG(b), b);
  Z3_ast bounded = ITE(NEGATIVE(a), AND(AND(LT(NEG(size), r), LE(r, INT(0))), LE(a, r)),
                       AND(AND(LE(INT(0), r), LT(r, size)), LE(r, a)));
  add_fact_if(encoder, defined, AND(EQ(a, PLUS(exact_product(encoder, q, b), r)), bounded));
  return (Division){q, r};
}

static Viewed encode_division(Encoder *encoder, const Term *term, const Range *range) {
  View view = term->kind == TERM_SDIV || term->kind == TERM_SREM ? SIGNED : UNSIGNED;
  Z3_ast a = operand(encoder, term, 0, view), b = operand(encoder, term, 1, view);
  Division division = view == SIGNED ? divide_signed(encoder, range, a, b) : divide_down(encoder, range, view, a, b);
  return (Viewed){term->kind == TERM_SDIV || term->kind == TERM_UDIV ? division.quotient : division.remainder, view};
}

// A shift multiplies or divides by a power of two, until the amount reaches the width.
static Viewed encode_shift(Encoder *encoder, const Term *term, const Range *range, View view) {
  Z3_ast amount = operand(encoder, term, 1, UNSIGNED);
  Z3_ast power = power_of_two(encoder, amount), within = LT(amount, range->width);
  if (term->kind == TERM_SHL) {
    // Either view of the power is congruent to it, so the wrapped product is the same.
    Z3_ast factor = change_view(encoder, range, power, UNSIGNED, encoder->home);
    Z3_ast value = product(encoder, range, operand(encoder, term, 0, encoder->home), factor);
    value = change_view(encoder, range, value, encoder->home, view);
    add_wrapping(encoder, range, view, ALWAYS, value, exact_product(encoder, operand(encoder, term, 0, view), power));
    return (Viewed){ITE(within, value, INT(0)), view};
  }
  view = term->kind == TERM_ASHR ? SIGNED : UNSIGNED;
  Z3_ast a = operand(encoder, term, 0, view);
  return (Viewed){ITE(within, divide_down(encoder, range, view, a, power).quotient, ITE(NEGATIVE(a), INT(-1), INT(0))),
                  view};
}

// A count of bits of `a`, which is unsigned. It lies between 0 and the width, and so is in range.
static Z3_ast count_of(Encoder *encoder, const Range *range, TermKind kind, Z3_ast a) {
  Z3_ast count = unknown_function(encoder,
                                  kind == TERM_CLZ   ? "clz"
                                  : kind == TERM_CTZ ? "ctz"
                                                     : "popcount",
                                  range, a, NULL);
  add_fact(encoder, AND(LE(INT(0), count), LE(count, range->width)));
  add_fact(encoder, EQ(IS(a, 0), EQ(count, kind == TERM_POPCOUNT ? INT(0) : range->width)));
  if (kind == TERM_CLZ) {
    Z3_ast top_bit = power_of_two(encoder, MINUS(MINUS(range->width, INT(1)), count));
    add_fact_if(encoder, NOT(IS(a, 0)), AND(LE(top_bit, a), LT(a, TIMES(INT(2), top_bit))));
  } else if (kind == TERM_CTZ) {
    add_fact_if(encoder, NOT(IS(a, 0)), LE(power_of_two(encoder, count), a));
  } else {
    Z3_ast lowest_bit = power_of_two(encoder, count_of(encoder, range, TERM_CTZ, a));
    add_fact(encoder, EQ(IS(count, 1), EQ(a, lowest_bit))); // for 0, the "lowest bit" is the modulus
    add_fact(encoder, EQ(EQ(count, range->width), EQ(a, MINUS(range->modulus, INT(1)))));
  }
  return count;
}

// Resizing wraps the operand, read in the resize's own view. A truncation does so in the other view too.
static Viewed encode_resize(Encoder *encoder, const Term *term, const Range *range) {
  View view = term->kind == TERM_SIGN_RESIZE ? SIGNED : UNSIGNED, other = view == SIGNED ? UNSIGNED : SIGNED;
  Viewed result = wrap(encoder, range, view, operand(encoder, term, 0, view));
  Z3_ast narrows = LE(range->width, operand_range(encoder, term)->width);
  Z3_ast in_other_view = change_view(encoder, range, result.value, view, other);
  add_wrapping(encoder, range, other, narrows, in_other_view, operand(encoder, term, 0, other));
  return result;
}

static Viewed encode_input(Encoder *encoder, const Term *term, const Range *range) {
  const Input *input = question_input(encoder->question, (size_t)term->number);
  Z3_ast value = solver_input(encoder->context, input, Z3_mk_int_sort(encoder->context));
  add_fact(encoder, in_range(encoder, range, encoder->home, value));
  return (Viewed){value, encoder->home};
}

// Nothing is known of a float term or an uninterpreted function, except that it equals itself.
static Z3_ast encode_opaque(Encoder *encoder, const Term *term, Z3_sort sort) {
  const char *name = arena_printf(encoder->arena, "term.%td", term - encoder_term(encoder, 0));
  return Z3_mk_const(encoder->context, Z3_mk_string_symbol(encoder->context, name), sort);
}

// `view` is a wish: a term that has a view of its own answers in that one.
static Viewed encode_viewed(Encoder *encoder, TermId id, const Range *range, View view) {
  const Term *term = encoder_term(encoder, id);
  switch (term->kind) {
  case TERM_NUMBER: return encode_number(encoder, term, range, view);
  case TERM_INPUT: return encode_input(encoder, term, range);
  case TERM_MIN: return (Viewed){view == SIGNED ? NEG(range->half) : range->half, view};
  case TERM_WRAP: return wrap(encoder, range, UNSIGNED, encode_plain(encoder, term->operands[0]));
  case TERM_ITE: {
    Z3_ast condition = encode_plain(encoder, term->operands[0]), then = operand(encoder, term, 1, view);
    return (Viewed){ITE(condition, then, operand(encoder, term, 2, view)), view};
  }
  case TERM_ADD:
  case TERM_SUB: {
    Z3_ast a = operand(encoder, term, 0, view), b = operand(encoder, term, 1, view);
    return (Viewed){wrap_once(encoder, range, view, term->kind == TERM_ADD ? PLUS(a, b) : MINUS(a, b)), view};
  }
  case TERM_MUL: return encode_product(encoder, term, view);
  case TERM_UMULH: return encode_high_half(encoder, term, range, UNSIGNED);
  case TERM_SMULH: return encode_high_half(encoder, term, range, SIGNED);
  case TERM_UDIV:
  case TERM_UREM:
  case TERM_SDIV:
  case TERM_SREM: return encode_division(encoder, term, range);
  case TERM_BIT_NOT:
  case TERM_BIT_AND:
  case TERM_BIT_OR:
  case TERM_BIT_XOR: return (Viewed){encode_bitwise(encoder, id), SIGNED};
  case TERM_SHL:
  case TERM_LSHR:
  case TERM_ASHR: return encode_shift(encoder, term, range, view);
  case TERM_CLZ:
  case TERM_CTZ:
  case TERM_POPCOUNT:
    return (Viewed){count_of(encoder, range, term->kind, operand(encoder, term, 0, UNSIGNED)), UNSIGNED};
  case TERM_ZERO_RESIZE:
  case TERM_SIGN_RESIZE: return encode_resize(encoder, term, range);
  default: break;
  }
  Z3_ast value = encode_opaque(encoder, term, Z3_mk_int_sort(encoder->context));
  add_fact(encoder, in_range(encoder, range, encoder->home, value));
  return (Viewed){value, encoder->home};
}

Z3_ast encode_value(Encoder *encoder, TermId id, View view) {
  if (!encoder->views[id][view]) {
    const Range *range = range_of(encoder, encoder_term(encoder, id)->sort);
    Viewed viewed = encode_viewed(encoder, id, range, view);
    encoder->views[id][view] = change_view(encoder, range, viewed.value, viewed.view, view);
  }
  return encoder->views[id][view];
}

// Comparisons and overflow tests of bit-vectors.
static Z3_ast encode_test(Encoder *encoder, const Term *term) {
  bool is_unsigned = term->kind == TERM_ULT || term->kind == TERM_UADDO || term->kind == TERM_UMULO;
  View view = term->kind == TERM_EQUAL ? encoder->home : is_unsigned ? UNSIGNED : SIGNED;
  Z3_ast a = operand(encoder, term, 0, view), b = operand(encoder, term, 1, view), exact = NULL;
  switch (term->kind) {
  case TERM_EQUAL: return EQ(a, b);
  case TERM_ULT:
  case TERM_SLT: return LT(a, b);
  case TERM_UADDO:
  case TERM_SADDO: exact = PLUS(a, b); break;
  case TERM_SSUBO: exact = MINUS(a, b); break;
  case TERM_UMULO:
  case TERM_SMULO: multiply(encoder, term, view, &exact); break;
  default: g_assert_not_reached();
  }
  return NOT(in_range(encoder, operand_range(encoder, term), view, exact));
}

static Z3_ast encode_leaf(Encoder *encoder, const Term *term) {
  if (term->kind == TERM_WIDTH)
    return range_of(encoder, sort_of_variable((unsigned)term->number))->width;
  if (term->kind == TERM_INPUT)
    return solver_input(encoder->context, question_input(encoder->question, (size_t)term->number),
                        Z3_mk_bool_sort(encoder->context));
  if (term->sort == SORT_BOOL)
    return term->number ? ALWAYS : NOT(ALWAYS);
  return INT(term->number);
}

static Z3_ast encode_plain_term(Encoder *encoder, const Term *term) {
  unsigned count = term_operand_count(term->kind);
  if (count == 0)
    return encode_leaf(encoder, term);
  if (term->kind >= TERM_FLOAT)
    return encode_opaque(encoder, term, Z3_mk_bool_sort(encoder->context));
  if (term->kind == TERM_BELOW) {
    Z3_ast value = operand(encoder, term, 0, UNSIGNED);
    return LT(value, encode_plain(encoder, term->operands[1]));
  }
  if (sort_is_bits(encoder_term(encoder, term->operands[0])->sort))
    return encode_test(encoder, term);
  Z3_ast a = encode_plain(encoder, term->operands[0]), b = encode_plain(encoder, term->operands[1]);
  switch (term->kind) {
  case TERM_NOT: return NOT(a);
  case TERM_AND: return AND(a, b);
  case TERM_OR: return OR(a, b);
  case TERM_ITE: return ITE(a, b, encode_plain(encoder, term->operands[2]));
  case TERM_EQUAL: return EQ(a, b);
  case TERM_LESS: return LT(a, b);
  case TERM_ADD: return PLUS(a, b);
  case TERM_SUB: return MINUS(a, b);
  case TERM_MUL: return TIMES(a, b);
  default: g_assert_not_reached();
  }
}

// A Boolean or an integer, which has no views.
static Z3_ast encode_plain(Encoder *encoder, TermId id) {
  if (!encoder->views[id][0])
    encoder->views[id][0] = encode_plain_term(encoder, encoder_term(encoder, id));
  return encoder->views[id][0];
}

Z3_ast encode_goal(Prover *prover, const Query *query, View home, Precision precision) {
  g_autoptr(Arena) arena = arena_new();
  Encoder encoder = {.context = solver_context(prover->solver),
                     .question = prover->question,
                     .query = query,
                     .home = home,
                     .precision = precision,
                     .arena = arena,
                     .views = arena_allocate(arena, term_pool_count(prover->question->pool) * sizeof *encoder.views),
                     .facts = arena_pointer_array(arena),
                     .ranges = arena_pointer_array(arena),
                     .powers = arena_array(arena, sizeof(Power)),
                     .products = arena_array(arena, sizeof(Product))};
  Z3_ast goal = encode_plain(&encoder, query->goal);
  add_fact(&encoder, goal);
  return encoder.facts->len == 1 ? goal
                                 : Z3_mk_and(encoder.context, encoder.facts->len, (Z3_ast *)encoder.facts->pdata);
}
