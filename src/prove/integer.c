// The integer strategy: puts the encoding of encoder.h to Z3 in a few forms, since non-linear arithmetic is erratic.
#include "prove/encoder.h"
#include "support/workers.h"

enum { BUDGET = 400000 };

// The part of a rule's time after which this strategy is stopped, should Z3 overrun its budget.
static const double TIME_SHARE = 0.4;

static const char PROVED[] = "never";

typedef struct {
  Prover *prover;
  const Query *query;
} Job;

// The view that most of the goal's divisions, right shifts, orderings and overflow tests take.
static View natural_view(const Question *question, TermId goal) {
  const Term *terms = term_pool_terms(question->pool);
  g_autofree bool *used = terms_cone(question->pool, &goal, 1);
  int lean = 0;
  for (TermId id = 0; id <= goal; id++) {
    switch (used[id] ? terms[id].kind : TERM_NUMBER) {
    case TERM_UDIV:
    case TERM_UREM:
    case TERM_LSHR: lean += 4; break;
    case TERM_SDIV:
    case TERM_SREM:
    case TERM_ASHR: lean -= 4; break;
    case TERM_ULT:
    case TERM_UADDO:
    case TERM_UMULO: lean++; break;
    case TERM_SLT:
    case TERM_SADDO:
    case TERM_SSUBO:
    case TERM_SMULO: lean--; break;
    default: break;
    }
  }
  return lean > 0 ? UNSIGNED : SIGNED;
}

static Z3_lbool attempt(Prover *prover, Query query, View home, Precision precision) {
  static const char *const PRECISIONS[] = {"linear", "nonlinear"};
  query.label = arena_printf(prover->arena, "%s.%s.%s", query.label, home == SIGNED ? "signed" : "unsigned",
                             PRECISIONS[precision]);
  return solver_check(prover, &query, THEORY_INTEGERS, encode_goal(prover, &query, home, precision), BUDGET, NULL);
}

// A disjunction is refuted part by part, which keeps each formula small.
static bool refute(Prover *prover, Query query) {
  const Term *term = &term_pool_terms(prover->question->pool)[query.goal];
  if (term->kind == TERM_OR) {
    const char *label = query.label;
    for (unsigned i = 0; i < 2; i++) {
      query.goal = term->operands[i];
      query.label = arena_printf(prover->arena, "%s%u", label, i);
      if (!refute(prover, query))
        return false;
    }
    return true;
  }
  View home = natural_view(prover->question, query.goal);
  return attempt(prover, query, home, LINEAR) == Z3_L_FALSE ||
         attempt(prover, query, home == SIGNED ? UNSIGNED : SIGNED, LINEAR) == Z3_L_FALSE ||
         attempt(prover, query, home, NONLINEAR) == Z3_L_FALSE;
}

static void run_job(G_GNUC_UNUSED size_t index, FILE *out, void *context) {
  const Job *job = context;
  if (refute(job->prover, *job->query) && !solver_dump_error(job->prover->solver))
    (void)fprintf(out, "%s\n", PROVED);
}

static Answer decide(Prover *prover, const Query *query) {
  solver_context(prover->solver); // started once here, and not again in each child
  Job job = {prover, query};
  const JobResult *result = run_jobs(prover->arena, 1, 1, prover->options->timeout * TIME_SHARE, run_job, &job, NULL);
  return (Answer){g_strcmp0(result->last_line, PROVED) == 0 ? ANSWER_NEVER : ANSWER_UNDECIDED, NULL};
}

const Strategy INTEGERS = {"integers", decide};
