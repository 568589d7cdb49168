// Whether a rule's target exists wherever its source matches. Private to import/.
#pragma once

#include "rule/rule.h"

// `alone` is a case of the source and its constraints, and `whole` holds the cases of the rule, which has the same
// source. `joined` says which classes of `alone` are one type. Looks among sample widths and constants for a match at
// which no case is well typed, as where the target would extend i8 to i8, and gives the source's types there, or NULL.
const char *find_ill_typed_match(Arena *arena, const Case *alone, const int *joined, const GPtrArray *whole);

// The source is resolved first, so in both it has the nodes below this one.
static inline NodeId source_end(const Pattern *pattern) {
  unsigned results = node_result_count(&pattern->nodes[pattern->root]);
  return pattern->root + 1 + (results > 1 ? results : 0);
}
