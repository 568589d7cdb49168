// Lists of the widths at which to try a question. Each is a GArray of Widths, and holds only legal ones.
#pragma once

#include "prove/strategy.h"

#include <string.h>

// All of the bounded scope, the narrowest first.
GArray *scope_widths(Prover *prover);
// The first `limit` of a sample of the bounded scope, in the order in which they make a good counterexample: i8,
// then the other usual widths, and i1 last.
GArray *teaching_widths(Prover *prover, guint limit);
// A few that lie outside the bounded scope: past 64 bits, and near the numbers that the rule names.
GArray *outlying_widths(Prover *prover);
// A dense range, for finding where a condition on widths holds: 1 to 1024 for one variable, 1 to 64 for two.
GArray *sweeping_widths(Prover *prover);
// Each variable at its least width, with `index` at each of its own. These need not be legal.
GArray *least_widths(Prover *prover);

// Lower for widths that teach better.
unsigned teaching_rank(const Question *question, const Widths *widths);

// Such as "N = 8, M = 16"; empty without variables.
const char *widths_text(Arena *arena, const Question *question, const Widths *widths);

static inline const Widths *widths_at(const GArray *list, guint index) { return &g_array_index(list, Widths, index); }
static inline bool widths_equal(const Widths *a, const Widths *b) { return memcmp(a, b, sizeof *a) == 0; }

// Puts `query` to a strategy at each of the widths in turn, until it finds inputs; `query->widths` then says where.
// Widths that the strategy rules out are removed from the list. The goal `fails` goes through find_failure.
Answer search_widths(Prover *prover, const Strategy *strategy, Query *query, GArray *list);
