// What the formats say alike. The text may hold users' bytes as they are: each format escapes it.
#pragma once

#include "report/report.h"

// What a finding means for the run, the most urgent first.
typedef enum {
  STANDING_FAILED,    // unsound, or proved against its mark
  STANDING_UNDECIDED, // unknown or unsupported
  STANDING_KNOWN,     // either of those, but the baseline lists it
  STANDING_MARKED,    // unsound, as marked
  STANDING_PROVED,
  STANDINGS
} Standing;

Standing finding_standing(const Finding *finding);
size_t count_standing(const Report *report, Standing standing);

// "2 of 14 rules failed". It holds no users' text.
const char *report_headline(Arena *arena, const Report *report);
const char *describe_unread(Arena *arena, const Report *report);

// What follows the verdict: "for every width", "as marked", the reason, or "".
const char *finding_remark(Arena *arena, const Finding *finding);
// The same, but for an unsound finding the summary of its best counterexample.
const char *finding_gist(Arena *arena, const Finding *finding);
// All that the text report says of it, without colour or a last line ending.
const char *finding_text(Arena *arena, const Finding *finding);

// The sentence that goes before the summary of that explanation, with a space after it; or "".
const char *explanation_lead(const Finding *finding, unsigned index);
// "N = 8, M = 16", of NamedWidth.
const char *widths_phrase(Arena *arena, const GArray *widths);
// The sentences that go before the rule of that advice.
const char *describe_advice(Arena *arena, const Finding *finding, unsigned index);
// For a finding with `holds_at`.
const char *describe_survey(Arena *arena, const Finding *finding);
