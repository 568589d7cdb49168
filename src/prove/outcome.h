// What proving one rule came to.
#pragma once

#include "prove/strategy.h"
#include "rule/rule.h"
#include "term/scope.h"

typedef enum {
  VERDICT_UNKNOWN,
  VERDICT_PROVED,
  VERDICT_UNSOUND,
  VERDICT_UNSUPPORTED,
  VERDICT_ERROR, // the rule says nothing, which is a fault of the input and has no place in a report
} Verdict;

typedef struct {
  unsigned case_index;
  FailureKind kind;
  Widths widths;
  Bits *inputs;
} Witness;

typedef struct {
  const Rule *rule;
  Verdict verdict;
  const char *reason;    // unless proved or unsound
  bool was_stopped;      // its worker passed a limit or crashed
  bool blames_condition; // for an error: the fault is the condition's

  const char *method; // when proved or unsound
  double seconds;     // of processor time; 0 if it came from the cache

  Scope *scopes; // when proved: one for each case

  // When unsound, at least one, the best first, and no two of a kind. When proved, perhaps one outside the scope.
  Witness witnesses[FAILURE_KINDS];
  unsigned witness_count;
  // Of Widths, for the first witness's case: those tried at which it is known to fail, and to hold.
  GArray *fails_at, *holds_at;
} Outcome;

Outcome outcome_new(Arena *arena, const Rule *rule);

const char *verdict_name(Verdict verdict);
// False unless the name is one of the four that reports use.
bool verdict_from_name(const char *name, Verdict *verdict);
// `unsound` for a rule that is marked so, `proved` for any other.
Verdict expected_verdict(const Rule *rule);

static inline const Case *rule_case(const Rule *rule, unsigned index) { return rule->cases->pdata[index]; }

// An outcome travels from its worker as one line of text. The caller frees it.
char *outcome_to_line(const Outcome *outcome);
bool outcome_from_line(Arena *arena, const char *line, Outcome *outcome);
