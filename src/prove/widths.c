#include "prove/widths.h"

#include "prove/picks.h"
#include "term/scope.h"

static const uint32_t TEACHING_ORDER[] = {8, 16, 32, 64, 4, 5, 6, 7, 3, 2, 1};

enum { OUTLYING_LIMIT = 8, WIDEST_NAMED = 1 << 16, SWEEP_LIMIT = 1024 };

static void add_width(GArray *candidates, uint32_t width) {
  for (guint i = 0; i < candidates->len; i++)
    if (g_array_index(candidates, uint32_t, i) == width)
      return;
  g_array_append_val(candidates, width);
}

// Appends each combination of the candidates for the variables from `variable` on; NULL stands for each one's least.
static void combine(Prover *prover, const GArray *candidates, Widths widths, unsigned variable, GArray *list) {
  const Question *question = prover->question;
  if (variable == question->variable_count) {
    if (!candidates || prover_holds(prover, question->legal, &widths, NULL))
      g_array_append_val(list, widths);
  } else if (question->variables[variable].is_index) {
    for (uint32_t width = WIDE_INDEX; width >= NARROW_INDEX; width /= 2) {
      widths.of[variable] = width;
      if (!prover->options->index_width || prover->options->index_width == width)
        combine(prover, candidates, widths, variable + 1, list);
    }
  } else {
    for (guint i = 0; i < (candidates ? candidates->len : 1); i++) {
      widths.of[variable] = candidates ? g_array_index(candidates, uint32_t, i) : question->variables[variable].least;
      combine(prover, candidates, widths, variable + 1, list);
    }
  }
}

static GArray *combinations(Prover *prover, const GArray *candidates) {
  GArray *list = arena_array(prover->arena, sizeof(Widths));
  combine(prover, candidates, (Widths){{0}}, 0, list);
  return list;
}

GArray *least_widths(Prover *prover) { return combinations(prover, NULL); }

static int compare_sizes(const void *first, const void *second) {
  int difference = 0;
  for (unsigned i = 0; i < MAX_WIDTH_VARIABLES; i++)
    difference += (int)((const Widths *)first)->of[i] - (int)((const Widths *)second)->of[i];
  return difference;
}

GArray *scope_widths(Prover *prover) {
  GArray *candidates = arena_array(prover->arena, sizeof(uint32_t));
  for (uint32_t width = 1; width <= BOUNDED_WIDTH_LIMIT; width++)
    if (scope_covers(SCOPE_BOUNDED, question_open_widths(prover->question), width))
      add_width(candidates, width);
  GArray *list = combinations(prover, candidates);
  g_array_sort(list, compare_sizes);
  return list;
}

unsigned teaching_rank(const Question *question, const Widths *widths) {
  unsigned total = 0;
  for (unsigned i = 0; i < question->variable_count; i++) {
    unsigned rank = 0;
    while (rank < G_N_ELEMENTS(TEACHING_ORDER) && TEACHING_ORDER[rank] != widths->of[i])
      rank++;
    total += question->variables[i].is_index ? widths->of[i] == NARROW_INDEX : rank;
  }
  return total;
}

static int compare_ranks(const void *first, const void *second, void *question) {
  return (int)teaching_rank(question, first) - (int)teaching_rank(question, second);
}

GArray *teaching_widths(Prover *prover, guint limit) {
  GArray *candidates = arena_array(prover->arena, sizeof(uint32_t));
  g_array_append_vals(candidates, TEACHING_ORDER, G_N_ELEMENTS(TEACHING_ORDER));
  GArray *list = combinations(prover, candidates);
  g_array_sort_with_data(list, compare_ranks, (void *)prover->question);
  return g_array_set_size(list, MIN(list->len, limit));
}

static GArray *named_widths(Prover *prover) {
  const Question *question = prover->question;
  GArray *candidates = arena_array(prover->arena, sizeof(uint32_t));
  const Term *terms = term_pool_terms(question->pool);
  for (size_t id = 0; id < term_pool_count(question->pool) && candidates->len < OUTLYING_LIMIT; id++) {
    int64_t most = terms[id].sort == SORT_INTEGER ? WIDEST_NAMED : SWEEP_LIMIT;
    if (terms[id].kind == TERM_NUMBER && terms[id].number > 8 && terms[id].number <= most &&
        !scope_covers(SCOPE_BOUNDED, question_open_widths(question), (uint32_t)terms[id].number + 1)) {
      add_width(candidates, (uint32_t)terms[id].number);
      add_width(candidates, (uint32_t)terms[id].number + 1);
    }
  }
  return candidates;
}

GArray *outlying_widths(Prover *prover) {
  const Question *question = prover->question;
  unsigned open = question_open_widths(question);
  GArray *candidates = named_widths(prover);
  add_width(candidates, 128);
  add_width(candidates, BOUNDED_WIDTH_LIMIT + 1);
  if (open > 1) {
    add_width(candidates, 8);
    add_width(candidates, 256);
  }
  GArray *list = combinations(prover, candidates);
  for (guint i = list->len; i-- > 0;) {
    bool inside = true;
    for (unsigned variable = 0; variable < question->variable_count; variable++)
      inside &= scope_covers(SCOPE_BOUNDED, open, widths_at(list, i)->of[variable]);
    if (inside)
      g_array_remove_index(list, i);
  }
  return g_array_set_size(list, MIN(list->len, OUTLYING_LIMIT * open));
}

GArray *sweeping_widths(Prover *prover) {
  unsigned open = question_open_widths(prover->question);
  GArray *candidates = arena_array(prover->arena, sizeof(uint32_t));
  for (uint32_t width = 1; width <= (open == 1 ? SWEEP_LIMIT : open == 2 ? BOUNDED_WIDTH_LIMIT : 0); width++)
    g_array_append_val(candidates, width);
  return combinations(prover, candidates);
}

const char *widths_text(Arena *arena, const Question *question, const Widths *widths) {
  const char *text = "";
  for (unsigned i = 0; i < question->variable_count; i++)
    text = arena_printf(arena, "%s%s%s = %u", text, i ? ", " : "", question->variables[i].name, widths->of[i]);
  return text;
}

Answer search_widths(Prover *prover, const Strategy *strategy, Query *query, GArray *list) {
  for (guint i = 0; i < list->len;) {
    query->widths = *widths_at(list, i);
    Answer answer = query->goal == prover->question->fails ? find_failure(prover, strategy, query)
                                                           : strategy->decide(prover, query);
    if (answer.kind == ANSWER_FOUND)
      return answer;
    if (answer.kind == ANSWER_NEVER)
      g_array_remove_index(list, i);
    else
      i++;
  }
  return (Answer){list->len ? ANSWER_UNDECIDED : ANSWER_NEVER, NULL};
}
