// The integer encoding, which covers every width at once. Private to its files: integer*.c.
//
// A bit-vector of width N becomes an integer: in [-H, H) in the signed view, in [0, 2H) in the unsigned one. H is a
// free integer that stands for 2^(N-1). What has no closed form in H (a wrapped product, a quotient, a bitwise and,
// a power of two) is an uninterpreted function, and facts about it are added to the formula.
//
// It is sound because every fact is true of the real function at every width and for all operands. So a real
// counterexample extends to a model of the formula, and `unsat` is a proof. A fact that holds only sometimes must say
// when: one that excluded an input would hide the rule's failure there. `sat` means nothing.
#pragma once

#include "prove/solver.h"

typedef enum { SIGNED, UNSIGNED } View;

typedef enum {
  LINEAR,    // a product of two unknowns is an unknown function too
  NONLINEAR, // it is the real product
} Precision;

typedef struct {
  Z3_ast left, right, value;
} Product;

typedef struct {
  Sort sort;
  uint32_t least;
  bool open; // the width is `least` or more; otherwise exactly `least`
  Z3_ast width, half, modulus;
} Range;

typedef struct {
  Z3_ast exponent, power;
} Power;

typedef struct {
  Z3_context context;
  const Question *question;
  const Query *query;
  View home; // the view of inputs, products and equations
  Precision precision;
  Z3_ast (*views)[2]; // for each term, once encoded
  Arena *arena;
  GPtrArray *facts, *ranges;
  GArray *powers, *products;
} Encoder;

// The formula for `goal`, with all of its facts.
Z3_ast encode_goal(Prover *prover, const Query *query, View home, Precision precision);

// A bit-vector term in a view.
Z3_ast encode_value(Encoder *encoder, TermId id, View view);
// A bitwise term in the signed view.
Z3_ast encode_bitwise(Encoder *encoder, TermId id);

static inline const Term *encoder_term(const Encoder *encoder, TermId id) {
  return &term_pool_terms(encoder->question->pool)[id];
}

// Ranges, facts and powers of two.
const Range *range_of(Encoder *encoder, Sort sort);
void add_fact(Encoder *encoder, Z3_ast fact);
void add_fact_if(Encoder *encoder, Z3_ast condition, Z3_ast fact);
Z3_ast in_range(Encoder *encoder, const Range *range, View view, Z3_ast value);
// A value in range, from one view to another.
Z3_ast change_view(Encoder *encoder, const Range *range, Z3_ast value, View from, View to);
// The function `name` of this range, on one operand or two. `range` and `second` may be NULL.
Z3_ast unknown_function(Encoder *encoder, const char *name, const Range *range, Z3_ast first, Z3_ast second);
// States that `value`, which is in range, is `exact` wrapped. True only where `when` is.
void add_wrapping(Encoder *encoder, const Range *range, View view, Z3_ast when, Z3_ast value, Z3_ast exact);
Z3_ast exact_product(Encoder *encoder, Z3_ast a, Z3_ast b);
// 2^exponent; it means nothing where the exponent is negative.
Z3_ast power_of_two(Encoder *encoder, Z3_ast exponent);

// Shorthands, for formulas that are to be read. They need a variable named `encoder`.
#define INT(value) Z3_mk_int64(encoder->context, (value), Z3_mk_int_sort(encoder->context))
#define PLUS(a, b) Z3_mk_add(encoder->context, 2, (Z3_ast[]){(a), (b)})
#define MINUS(a, b) Z3_mk_sub(encoder->context, 2, (Z3_ast[]){(a), (b)})
#define TIMES(a, b) Z3_mk_mul(encoder->context, 2, (Z3_ast[]){(a), (b)})
#define NEG(a) Z3_mk_unary_minus(encoder->context, (a))
#define EQ(a, b) Z3_mk_eq(encoder->context, (a), (b))
#define LT(a, b) Z3_mk_lt(encoder->context, (a), (b))
#define LE(a, b) Z3_mk_le(encoder->context, (a), (b))
#define NOT(a) Z3_mk_not(encoder->context, (a))
#define AND(a, b) z3_and(encoder->context, (a), (b))
#define OR(a, b) z3_or(encoder->context, (a), (b))
#define ITE(c, a, b) Z3_mk_ite(encoder->context, (c), (a), (b))
#define ALWAYS Z3_mk_true(encoder->context)
#define NEGATIVE(a) LT((a), INT(0))
#define IS(a, value) EQ((a), INT(value))
