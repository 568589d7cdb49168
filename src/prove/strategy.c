#include "prove/strategy.h"

Prover prover_new(Arena *arena, const Question *question, const ProveOptions *options, const char *name,
                  Solver *solver) {
  return (Prover){arena, question, options, name, evaluator_new(arena), solver, TRUE_TERM, 0, {0}, false};
}

const Bits *prover_evaluate(Prover *prover, TermId last, const Widths *widths, const Bits *inputs) {
  return evaluate(prover->evaluator, term_pool_terms(prover->question->pool), last + 1, widths->of, inputs);
}

bool prover_holds(Prover *prover, TermId goal, const Widths *widths, const Bits *inputs) {
  return prover_evaluate(prover, goal, widths, inputs)[goal].word;
}

uint32_t input_width(const Question *question, size_t input, const Widths *widths) {
  Sort sort = question_input(question, input)->sort;
  return sort == SORT_BOOL ? 1 : sort_width(sort, widths->of);
}
