// What a report says about one rule or one function. The formats know of nothing else.
#pragma once

#include "check/check.h"
#include "repair/repair.h"

// What a proof covers.
typedef struct {
  bool every_width;
  const char *scope;  // "every width", "widths 1 to 64", "i32", ...
  const char *limits; // what the rule itself asks of its widths, such as "N < M"; NULL if nothing
} Coverage;

// A changed rule that has been proved: a repair of an unsound one, or an improvement of a proved one.
typedef struct {
  const char *change, *rule, *scope;
  unsigned percent; // of the sampled cases, those that a repair keeps
} Advice;

// What a baseline of known failures says of a finding. It changes no verdict.
typedef enum {
  BASELINE_ABSENT,
  BASELINE_KNOWN, // it is not as expected, but it is listed, so it does not fail the run
  BASELINE_FIXED, // it is listed, and is now as expected
} BaselineState;

typedef struct {
  const char *name, *file;
  unsigned line;
  Span quote;          // the text to show with a counterexample; it may be empty
  unsigned quote_line; // on which that starts
  Verdict verdict, expected;
  BaselineState baseline;
  const char *reason; // unless proved or unsound
  const char *method; // when proved or unsound; may be NULL
  double seconds;     // of processor time
  bool is_timed;      // the report shows the time, and so differs from run to run

  // When proved.
  Coverage coverage;
  bool is_unchanged;

  bool is_crash; // it is `unknown` because the tool broke down on the quote

  // The best first. With `proved` it lies outside the scope, and with `unknown` it is not sure to be reached.
  Explanation explanations[FAILURE_KINDS];
  unsigned explanation_count;
  // For a rule that fails only at some widths, those tried: arrays of NamedWidth. Otherwise NULL.
  GPtrArray *fails_at, *holds_at;

  Advice *advice; // the best first
  unsigned advice_count;
} Finding;

// `index_width` is 0 for both.
Finding finding_of_rule(Arena *arena, const Outcome *outcome, uint32_t index_width);
void finding_add_advice(Arena *arena, Finding *finding, const GArray *amendments, uint32_t index_width);
Finding finding_of_function(Arena *arena, const Judgement *judgement, uint32_t index_width);

static inline bool finding_fails_run(const Finding *finding) {
  return finding->verdict != finding->expected && finding->baseline != BASELINE_KNOWN;
}
static inline bool finding_has_details(const Finding *finding) {
  return finding->explanation_count + finding->advice_count > 0 || finding->is_crash;
}
// "known in the baseline", "fixed since the baseline" or NULL.
const char *baseline_remark(const Finding *finding);

Coverage describe_coverage(Arena *arena, const Outcome *outcome, uint32_t index_width);
// "index at 32 and 64 bits", or at the one width.
const char *describe_index(Arena *arena, uint32_t index_width);
