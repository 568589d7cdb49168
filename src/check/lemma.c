#include "check/lemma.h"

#include "prove/picks.h"

typedef struct {
  AnswerKind kind;
  Effort effort;
} Remembered;

Lemmas *lemmas_new(Arena *arena, const ProveOptions *options, const char *name) {
  Lemmas *lemmas = ARENA_NEW(arena, Lemmas, 1);
  *lemmas = (Lemmas){.arena = arena,
                     .options = options,
                     .name = name,
                     .solver = solver_new(arena),
                     .answers = arena_string_table(arena)};
  return lemmas;
}

Prover lemma_prover(Lemmas *lemmas, Arena *arena, const Question *question) {
  return prover_new(arena, question, lemmas->options, arena_printf(arena, "%s.%u", lemmas->name, ++lemmas->count),
                    lemmas->solver);
}

// Equal for two goals only if they are the same but for the names of inputs.
static const char *key_of(Arena *arena, const Question *question, TermId goal) {
  const Term *terms = term_pool_terms(question->pool);
  g_autofree bool *used = terms_cone(question->pool, &goal, 1);
  g_autofree int64_t *places = g_new0(int64_t, goal + 1);
  g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
  for (TermId id = 0, count = 0; id <= goal; id++) {
    const Term *term = &terms[id];
    if (!used[id])
      continue;
    places[id] = ++count;
    int64_t number = term->kind == TERM_INPUT ? question_input(question, (size_t)term->number)->role : term->number;
    const int64_t fields[] = {
        term->kind, term->sort, places[term->operands[0]], places[term->operands[1]], places[term->operands[2]],
        number};
    const char *digits = term->digits ? term->digits : "";
    g_checksum_update(sum, (const guchar *)fields, sizeof fields);
    g_checksum_update(sum, (const guchar *)digits, (gssize)strlen(digits) + 1);
  }
  return arena_printf(arena, "%s", g_checksum_get_string(sum));
}

static AnswerKind ask(Lemmas *lemmas, Prover *prover, const Strategy *strategy, Effort effort) {
  Query query = {.goal = prover->question->fails, .label = "fails", .effort = effort};
  AnswerKind kind = find_failure(prover, strategy, &query).kind;
  if (kind == ANSWER_NEVER)
    lemmas->methods |= strategy == &LADDER ? prover->methods : METHOD_EVALUATION;
  return kind;
}

static AnswerKind decide(Lemmas *lemmas, Window *window, Effort effort) {
  window_add_hints(window);
  Prover prover = lemma_prover(lemmas, window->arena, &window->question);
  prover.only_proves = true;
  AnswerKind kind =
      lemmas->options->bitblast_only ? ANSWER_UNDECIDED : ask(lemmas, &prover, &CONCRETE_SEARCH, EFFORT_GLANCE);
  return kind == ANSWER_UNDECIDED ? ask(lemmas, &prover, &LADDER, effort) : kind;
}

bool prove_lemma(Lemmas *lemmas, Window *window, TermId fails, Effort effort) {
  if (fails == FALSE_TERM || fails == TRUE_TERM)
    return fails == FALSE_TERM;
  window->question.fails = fails;
  const char *key = key_of(window->arena, &window->question, fails);
  Remembered *known = g_hash_table_lookup(lemmas->answers, key);
  if (!known || (known->kind == ANSWER_UNDECIDED && known->effort < effort)) {
    known = ARENA_NEW(lemmas->arena, Remembered, 1);
    *known = (Remembered){decide(lemmas, window, effort), effort};
    g_hash_table_insert(lemmas->answers, arena_printf(lemmas->arena, "%s", key), known);
  }
  lemmas->undecided += known->kind == ANSWER_UNDECIDED;
  return known->kind == ANSWER_NEVER;
}
