// Assembles an op's clauses into its programs for value, poison and UB.
#include "semantics/expression.h"

static bool reads_inputs(const TermPool *pool, TermId id) {
  g_autofree bool *used = g_new0(bool, id + 1);
  used[id] = true;
  terms_mark_operands(term_pool_terms(pool), id + 1, used);
  for (TermId i = 0; i <= id; i++)
    if (used[i] && term_pool_terms(pool)[i].kind == TERM_INPUT)
      return true;
  return false;
}

static TermId family_widths_hold(const OpDef *op, TermPool *pool) {
  TermId all = TRUE_TERM;
  for (unsigned type = 0; type < op->type_count; type++) {
    const GArray *widths = op->types[type].family->widths;
    TermId any = widths ? FALSE_TERM : TRUE_TERM;
    for (guint i = 0; widths && i < widths->len; i++) {
      TermId width = term_width(pool, parameter_sort(op, type));
      any = term_or(pool, any, term_equal(pool, width, term_width(pool, (Sort)g_array_index(widths, uint32_t, i))));
    }
    all = term_and(pool, all, any);
  }
  return all;
}

static bool add_requirement(Elaborator *elaborator, Meaning *meaning, const Sexpr *sexpr) {
  TermId holds = FALSE_TERM;
  if (!elaborate_as(elaborator, sexpr, SORT_BOOL, &holds))
    return false;
  meaning->legal = term_and(meaning->pool, meaning->legal, holds);
  return !reads_inputs(meaning->pool, holds) ||
         FAIL(elaborator->loader->diagnostics, sexpr->span, ":requires may speak of widths alone");
}

static bool add_clause(Elaborator *elaborator, Meaning *meaning, const Option *option) {
  Clause clause = {sexpr_is(option->key, ":ub"), option->reason, FALSE_TERM};
  if (!elaborate_as(elaborator, option->value, SORT_BOOL, &clause.holds))
    return false;
  TermId *sum = clause.is_ub ? &meaning->ub : &meaning->poison;
  *sum = term_or(meaning->pool, *sum, clause.holds);
  elaborator->op->inspects_poison |= clause.is_ub;
  g_array_append_val(meaning->clauses, clause);
  return true;
}

static bool elaborate_meaning(Elaborator *elaborator, Meaning *meaning, const GArray *options) {
  const OpDef *op = elaborator->op;
  TermPool *pool = meaning->pool;
  meaning->legal = family_widths_hold(op, pool);
  for (unsigned i = 0; i < op->operand_count; i++)
    if (op->operands[i].strict)
      meaning->poison = term_or(pool, meaning->poison, term_input(pool, SORT_BOOL, operand_poison_input(i)));
  unsigned values = 0;
  for (guint i = 0; i < options->len; i++) {
    const Option *option = &g_array_index(options, Option, i);
    bool read = true;
    if (sexpr_is(option->key, ":requires"))
      read = add_requirement(elaborator, meaning, option->value);
    else if (sexpr_is(option->key, ":ub") || sexpr_is(option->key, ":poison"))
      read = add_clause(elaborator, meaning, option);
    else if (sexpr_is(option->key, ":value") && values++ < op->result_count)
      read = elaborate_as(elaborator, option->value, parameter_sort(op, op->results[values - 1]),
                          &meaning->values[values - 1]);
    if (!read)
      return false;
  }
  return values == op->result_count ||
         FAIL(elaborator->loader->diagnostics, op->span, "the op has %u result%s, so it needs %u :value, not %u",
              op->result_count, plural(op->result_count), op->result_count, values);
}

bool elaborate_meanings(Loader *loader, OpDef *op, const GArray *options) {
  unsigned count = MAX(op->predicate_count, 1);
  op->meanings = ARENA_NEW(loader->arena, Meaning, count);
  for (unsigned predicate = 0; predicate < count; predicate++) {
    Meaning *meaning = &op->meanings[predicate];
    meaning->pool = term_pool_new(loader->arena);
    meaning->clauses = arena_array(loader->arena, sizeof(Clause));
    Elaborator elaborator = {loader, op, predicate, meaning->pool, NULL};
    if (!elaborate_meaning(&elaborator, meaning, options))
      return false;
  }
  return true;
}
