#include "prove/every_width.h"

#include "prove/picks.h"
#include "prove/widths.h"

enum { CONFIRMED_WIDTHS = 4 };

// Bit-vectors first, since they are exact; the integers reach widths that they do not.
static Answer decide_fixed(Prover *prover, Query query) {
  if (!prover_holds(prover, prover->question->legal, &query.widths, NULL))
    return (Answer){ANSWER_NEVER, NULL};
  Answer answer = find_failure(prover, &BIT_VECTORS, &query);
  return answer.kind == ANSWER_UNDECIDED ? find_failure(prover, &INTEGERS, &query) : answer;
}

// Each variable is either at its least width or above it. Above it, every literal of the rule is the same number in
// both views (at i1, 1 is also -1), which the integer encoding needs in order to keep it a numeral.
static Answer decide_from(Prover *prover, const Widths *least, Widths *widths) {
  const Question *question = prover->question;
  unsigned variables = 0;
  for (unsigned i = 0; i < question->variable_count; i++)
    variables |= (unsigned)!question->variables[i].is_index << i;
  for (unsigned open = variables;; open = (open - 1) & variables) {
    *widths = *least;
    for (unsigned i = 0; i < question->variable_count; i++)
      widths->of[i] += open >> i & 1;
    Query query = {question->fails, "fails", *widths, open, EFFORT_GLANCE};
    if (open == 0)
      return decide_fixed(prover, query);
    if (find_failure(prover, &INTEGERS, &query).kind != ANSWER_NEVER)
      return (Answer){ANSWER_UNDECIDED, NULL};
  }
}

// Z3's non-linear arithmetic is less trusted than its bit-vectors, so its proofs are checked again at small widths.
static Answer confirm(Prover *prover, Widths *widths) {
  GArray *list = scope_widths(prover);
  g_array_set_size(list, MIN(list->len, CONFIRMED_WIDTHS * prover->question->variable_count));
  Query query = {.goal = prover->question->fails, .label = "fails", .effort = EFFORT_GLANCE};
  Answer answer = search_widths(prover, &CONCRETE_SEARCH, &query, list);
  if (answer.kind == ANSWER_UNDECIDED)
    answer = search_widths(prover, &BIT_VECTORS, &query, list);
  *widths = query.widths;
  return answer.kind == ANSWER_FOUND ? answer : (Answer){ANSWER_NEVER, NULL};
}

Answer decide_every_width(Prover *prover, Widths *widths) {
  const GArray *starts = least_widths(prover);
  for (guint i = 0; i < starts->len; i++) {
    Answer answer = decide_from(prover, widths_at(starts, i), widths);
    if (answer.kind != ANSWER_NEVER)
      return answer;
  }
  return confirm(prover, widths);
}
