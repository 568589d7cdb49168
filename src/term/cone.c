// The terms that some roots depend on.
#include "term/pool.h"

bool *terms_cone(const TermPool *pool, const TermId *roots, size_t root_count) {
  bool *used = g_new0(bool, term_pool_count(pool));
  TermId last = 0;
  for (size_t i = 0; i < root_count; i++) {
    used[roots[i]] = true;
    last = MAX(last, roots[i]);
  }
  terms_mark_operands(term_pool_terms(pool), last + 1, used);
  return used;
}

const char *terms_unknown_function(const TermPool *pool, TermId root) {
  g_autofree bool *used = terms_cone(pool, &root, 1);
  for (TermId id = 0; id <= root; id++)
    if (used[id] && term_pool_terms(pool)[id].kind == TERM_UNKNOWN)
      return term_pool_terms(pool)[id].digits;
  return NULL;
}

void terms_copy(TermPool *to, const TermPool *from, const TermId *inputs, TermId *roots, size_t root_count) {
  size_t count = term_pool_count(from);
  g_autofree bool *used = terms_cone(from, roots, root_count);
  g_autofree TermId *copies = g_new0(TermId, count);
  for (size_t id = 0; id < count; id++) {
    if (!used[id])
      continue;
    Term term = term_pool_terms(from)[id];
    for (unsigned i = 0; i < term_operand_count(term.kind); i++)
      term.operands[i] = copies[term.operands[i]];
    bool is_replaced = term.kind == TERM_INPUT && inputs && inputs[term.number] != SAME_INPUT;
    copies[id] = is_replaced ? inputs[term.number] : term_add(to, term);
  }
  for (size_t i = 0; i < root_count; i++)
    roots[i] = copies[roots[i]];
}
