// What the files that turn text into rules share. Private to rule/.
#pragma once

#include "rule/rule.h"

// Reads the one rule in the generated `text` and adds it to the library. NULL after an error.
Rule *read_law(RuleLibrary *library, const char *text, bool shared_flags, Diagnostics *diagnostics);

// Builds the refinement question of a typed pattern. NULL after an error.
Case *lower_case(Arena *arena, const Pattern *pattern, const Typing *typing, Diagnostics *diagnostics);

// Sets `question.legal` and `limits`.
bool lower_legal_widths(Arena *arena, Case *lowered, Diagnostics *diagnostics);
void parameter_sorts(const Case *lowered, NodeId op, Sort *sorts);

// For each node, whether it is a matched op that the target can in no way see.
bool *pickable_nodes(Arena *arena, const Pattern *pattern);
// Sets the question's hints and offers.
void add_hints(Arena *arena, Case *lowered);
