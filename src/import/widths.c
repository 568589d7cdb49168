#include "import/widths.h"

#include "term/evaluate.h"
#include "term/floats.h"

static const uint32_t WIDTHS[] = {1, 2, 3, 8, 16, 32, 64};
enum { LAST_CONSTANT = 64 };

typedef struct {
  Arena *arena;
  Evaluator *evaluator;
  const Case *alone;
  const int *joined;
  const GPtrArray *whole;
  uint32_t widths[MAX_WIDTH_VARIABLES]; // of `alone`
} Search;

static bool holds(const Search *search, const Question *question, TermId goal, const uint32_t *widths,
                  const Bits *inputs) {
  return evaluate(search->evaluator, term_pool_terms(question->pool), goal + 1, widths, inputs)[goal].word;
}

// Whether the widths that are still 0, those of the target's own types, can be chosen.
static bool can_complete(const Search *search, const Question *question, uint32_t *widths, unsigned next) {
  if (next >= MIN(question->variable_count, MAX_WIDTH_VARIABLES))
    return holds(search, question, question->legal, widths, NULL);
  if (widths[next])
    return can_complete(search, question, widths, next + 1);
  bool found = false;
  for (size_t i = 0; !found && i < G_N_ELEMENTS(WIDTHS); i++) {
    widths[next] = WIDTHS[i];
    found = can_complete(search, question, widths, next + 1);
  }
  widths[next] = 0;
  return found;
}

static Sort matched_sort(const Search *search, NodeId id) {
  return sort_at(node_sort(search->alone->typing, id), search->widths);
}

// Widths that a literal does not fit are no fault of the pattern. They lie outside the rule's stated scope.
static bool covers(const Search *search, const Case *whole) {
  uint32_t widths[MAX_WIDTH_VARIABLES] = {0};
  for (NodeId id = 0; id < source_end(whole->pattern); id++) {
    Sort wanted = matched_sort(search, id), sort = node_sort(whole->typing, id);
    if (sort_is_variable(sort) && !sort_is_float(wanted) && !widths[sort_variable(sort)])
      widths[sort_variable(sort)] = (uint32_t)wanted;
    if (sort_at(sort, widths) != wanted)
      return false;
  }
  for (unsigned i = 0; i < whole->question.variable_count; i++)
    if (widths[i] && widths[i] < whole->question.variables[i].least)
      return true;
  return can_complete(search, &whole->question, widths, 0);
}

static bool condition_can_hold(const Search *search) {
  const Question *question = &search->alone->question;
  g_autofree Bits *inputs = g_new0(Bits, question->inputs->len + 1);
  for (int64_t constant = -1; constant <= LAST_CONSTANT; constant++) {
    for (guint i = 0; i < question->inputs->len; i++)
      if (question_input(question, i)->role == INPUT_BITS)
        inputs[i] =
            bits_from_integer(search->arena, constant, sort_width(question_input(question, i)->sort, search->widths));
    if (holds(search, question, question->condition, search->widths, inputs))
      return true;
  }
  return false;
}

static bool is_ill_typed_match(const Search *search) {
  const Typing *typing = search->alone->typing;
  for (unsigned i = 0; i < typing->class_count; i++)
    if (sort_at(typing->classes[i].sort, search->widths) !=
        sort_at(typing->classes[search->joined[i]].sort, search->widths))
      return false;
  if (!holds(search, &search->alone->question, search->alone->question.legal, search->widths, NULL))
    return false;
  for (guint i = 0; i < search->whole->len; i++)
    if (covers(search, search->whole->pdata[i]))
      return false;
  return condition_can_hold(search);
}

static bool search_from(Search *search, unsigned next) {
  const Question *question = &search->alone->question;
  if (next >= MIN(question->variable_count, MAX_WIDTH_VARIABLES))
    return is_ill_typed_match(search);
  for (size_t i = 0; i < G_N_ELEMENTS(WIDTHS); i++) {
    search->widths[next] = WIDTHS[i];
    if ((WIDTHS[i] >= 32 || !question->variables[next].is_index) && search_from(search, next + 1))
      return true;
  }
  return false;
}

const char *find_ill_typed_match(Arena *arena, const Case *alone, const int *joined, const GPtrArray *whole) {
  Search search = {arena, evaluator_new(arena), alone, joined, whole, {0}};
  if (!search_from(&search, 0))
    return NULL;
  const char *types = "";
  for (unsigned i = 0; i < alone->typing->class_count; i++) {
    const TypeClass *class = &alone->typing->classes[i];
    Sort sort = sort_at(class->sort, search.widths);
    if (class->matched)
      types = arena_printf(arena, "%s%s'%.*s' is %s", types, *types ? ", " : "", SPAN_ARGUMENTS(class->span),
                           sort_is_float(sort) ? float_name(sort) : arena_printf(arena, "i%d", sort));
  }
  return types;
}
