// Holds the evaluator's floats against the machine's, and the solver's against the evaluator's.
#include "prove/corners.h"
#include "prove/solver.h"
#include "term/floats.h"
#include "term/text.h"
#include "testing.h"

#include <fenv.h>
#include <math.h>
#include <string.h>

static const Sort FORMATS[] = {SORT_F16, SORT_BF16, SORT_F32, SORT_F64};
static const ProveOptions OPTIONS = {.timeout = 60, .jobs = 1};
static const Widths NO_WIDTHS;

typedef struct {
  Question question;
  Bits inputs[3];
  TermId term;
} Sample;

// Neighbours, subnormal numbers and values that cancel are where arithmetic goes wrong.
static Bits awkward_value(Arena *arena, const Sample *sample, size_t input, uint64_t *state) {
  Sort sort = question_input(&sample->question, input)->sort;
  uint32_t width = sort_width(sort, NULL);
  Bits bits = random_value(arena, &input_corners(arena, &sample->question, &NO_WIDTHS)[input], sort, state);
  if (!sort_is_float(sort) || sort == SORT_SCALE)
    return bits;
  if (input > 0 && random_chance(state, 4))
    bits.word = sample->inputs[0].word ^ (bits.word & 3) ^ (uint64_t)random_chance(state, 2) << (width - 1);
  else if (random_chance(state, 6))
    bits.word &= ~(word_mask(float_exponent_bits(sort) - 1) << float_precision(sort));
  return bits;
}

static Sample new_sample(Arena *arena, Term term, Sort from, uint64_t *state) {
  static const char *const NAMES[] = {"a", "b", "c"};
  Sample sample = {.question = {.pool = term_pool_new(arena), .inputs = arena_array(arena, sizeof(Input))}};
  bool takes_width = term.kind == TERM_FITS_SIGNED || term.kind == TERM_FITS_UNSIGNED;
  for (unsigned i = 0; i < term_operand_count(term.kind) - takes_width; i++) {
    term.operands[i] = question_add_input(&sample.question, (Input){INPUT_BITS, from, NAMES[i], false});
    sample.inputs[i] = awkward_value(arena, &sample, i, state);
  }
  if (takes_width) {
    term.operands[1] = term_width(sample.question.pool, term.sort);
    term.sort = SORT_BOOL;
  }
  sample.term = term_add(sample.question.pool, term);
  return sample;
}

static Bits value_of(Arena *arena, const Sample *sample) {
  return evaluate(evaluator_new(arena), term_pool_terms(sample->question.pool), sample->term + 1, NULL,
                  sample->inputs)[sample->term];
}

static double as_double(Bits bits) {
  double number = 0;
  memcpy(&number, &bits.word, sizeof number);
  return number;
}

static double on_the_machine(TermKind kind, const Bits *inputs) {
  volatile double a = as_double(inputs[0]), b = as_double(inputs[1]), c = as_double(inputs[2]);
  switch (kind) {
  case TERM_FADD: return a + b;
  case TERM_FSUB: return a - b;
  case TERM_FMUL: return a * b;
  case TERM_FDIV: return a / b;
  case TERM_FMOD: return fmod(a, b);
  case TERM_FSQRT: return sqrt(a);
  case TERM_FMA: return fma(a, b, c);
  case TERM_FROUND: return nearbyint(a);
  case TERM_FCONVERT: return (float)a;
  default: return (double)(int64_t)inputs[0].word;
  }
}

static void the_evaluator_agrees_with_the_machine(G_GNUC_UNUSED void **state) {
  static const int MODES[] = {FE_TONEAREST, FE_DOWNWARD, FE_UPWARD, FE_TOWARDZERO};
  uint64_t random = 1;
  for (unsigned trial = 0; trial < scaled(40000); trial++) {
    g_autoptr(Arena) arena = arena_new();
    Term term = {.kind = TERM_FADD + trial % 10, .number = trial / 10 % 4};
    term.sort = term.kind == TERM_FCONVERT ? SORT_F32 : SORT_F64;
    Sample sample = new_sample(arena, term, term.kind == TERM_FROM_SIGNED ? 64 : SORT_F64, &random);
    fesetround(MODES[term.number]);
    volatile double result = on_the_machine(term.kind, sample.inputs);
    fesetround(FE_TONEAREST);
    uint64_t expected = 0;
    assert_true(float_from_double(term.sort, result, &expected));
    if (value_of(arena, &sample).word != expected)
      fail_msg("trial %u: %s gives %a on the machine", trial, term_kind_name(term.kind), result);
  }
}

static Sample any_float_term(Arena *arena, unsigned trial, uint64_t *random) {
  static const Sort INTEGERS[] = {1, 2, 8, 11, 17, 32, 64, 65, 130};
  enum { KINDS = TERM_UNKNOWN - TERM_FADD };
  unsigned round = trial / KINDS;
  Sort from = FORMATS[round % 4], integer = INTEGERS[round % G_N_ELEMENTS(INTEGERS)];
  Term term = {.kind = TERM_FADD + trial % KINDS, .sort = from, .number = round % 5};
  if (term.kind == TERM_FROM_SIGNED || term.kind == TERM_FROM_UNSIGNED)
    return new_sample(arena, term, integer, random);
  if (term.kind == TERM_FCONVERT)
    term.sort = FORMATS[(round + 1 + round / 4 % 3) % 4];
  else if (term.kind >= TERM_TO_INTEGER)
    term.sort = term.kind >= TERM_FLESS ? SORT_BOOL : integer;
  return new_sample(arena, term,
                    (term.kind == TERM_FCONVERT || term.kind >= TERM_FLESS) && round % 7 == 0 ? SORT_SCALE : from,
                    random);
}

// The inputs are held between two bounds, since with equations Z3 would compute the result and build no circuit.
static TermId inputs_are_given(const Sample *sample) {
  TermPool *pool = sample->question.pool;
  TermId given = TRUE_TERM;
  for (size_t i = 0; i < sample->question.inputs->len; i++) {
    Sort sort = question_input(&sample->question, i)->sort;
    TermId input = term_input(pool, sort, i), value = term_bits(pool, sort, sample->inputs[i]);
    TermId apart = term_or(pool, term_binary(pool, TERM_ULT, input, value), term_binary(pool, TERM_SLT, value, input));
    apart = term_or(pool, apart, term_binary(pool, TERM_SLT, input, value));
    given = term_and(pool, given, term_not(pool, apart));
  }
  return given;
}

// The real result must be possible, or a proof could be false. Any other must not be, except for fmod.
static void the_solver_agrees_with_the_evaluator(G_GNUC_UNUSED void **state) {
  uint64_t random = 2;
  for (unsigned trial = 0; trial < scaled(360); trial++) {
    g_autoptr(Arena) arena = arena_new();
    Sample sample = any_float_term(arena, trial, &random);
    TermPool *pool = sample.question.pool;
    Term term = term_pool_terms(pool)[sample.term];
    Bits value = value_of(arena, &sample);
    TermId agrees = term_equal(pool, sample.term, term_bits(pool, term.sort, value));
    bool is_exact = term.kind != TERM_FMOD;
    Query query = {.goal = term_and(pool, inputs_are_given(&sample), is_exact ? term_not(pool, agrees) : agrees),
                   .label = "sample",
                   .effort = EFFORT_FULL};
    Prover prover = prover_new(arena, &sample.question, &OPTIONS, "sample", solver_new(arena));
    if (BIT_VECTORS.decide(&prover, &query).kind != (is_exact ? ANSWER_NEVER : ANSWER_FOUND))
      fail_msg("trial %u: %s from sort %x to %x in mode %d on %lx, %lx, %lx is %lx", trial, term_kind_name(term.kind),
               (unsigned)term_sort(pool, term.operands[0]), (unsigned)term.sort, (int)term.number,
               sample.inputs[0].word, sample.inputs[1].word, sample.inputs[2].word, value.word);
  }
}

static void text_is_short_and_reads_back(G_GNUC_UNUSED void **state) {
  static const struct {
    Sort sort;
    uint64_t bits;
    const char *text;
  } CASES[] = {{SORT_F32, 0x80000000, "-0.0"}, {SORT_F32, 0x3DCCCCCD, "0.1"},     {SORT_F32, 0x4B000000, "8388608.0"},
               {SORT_F16, 0x7BFF, "65504.0"},  {SORT_F32, 0x7149F2CA, "1.0e+30"}, {SORT_F64, 1, "5.0e-324"},
               {SORT_BF16, 0xFF80, "-inf"},    {SORT_SCALE, 0x7E, "0.5"},         {SORT_SCALE, 0xFF, "nan"}};
  g_autoptr(Arena) arena = arena_new();
  for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++)
    assert_string_equal(value_text(arena, CASES[i].sort, bits_of(CASES[i].bits)), CASES[i].text);
  for (uint64_t word = 0; word < 1 << 16; word += 7) {
    for (size_t i = 0; i < 2; i++) {
      Bits read = {0};
      assert_true(value_from_text(arena, FORMATS[i], value_text(arena, FORMATS[i], bits_of(word)), &read));
      assert_int_equal(read.word, float_is_nan(FORMATS[i], word) ? float_nan(FORMATS[i]) : word);
    }
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_evaluator_agrees_with_the_machine),
      cmocka_unit_test(the_solver_agrees_with_the_evaluator),
      cmocka_unit_test(text_is_short_and_reads_back),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
