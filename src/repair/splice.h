// Edits the text of a rule, and leaves its comments and layout as they are. Private to repair/.
// Each edit gives the whole new text, without the mark `unsound`.
#pragma once

#include "rule/rule.h"

typedef struct {
  Arena *arena;
  const Rule *rule;
  const Token *tokens; // of a copy of its text
  GArray *splices;     // that wait for splicer_finish
} Splicer;

Splicer splicer_new(Arena *arena, const Rule *rule);
// Gives the text with all that has been asked for since the last call.
const char *splicer_finish(Splicer *splicer);

// The flags that an op's text has, as words.
GPtrArray *written_flags(const Splicer *splicer, const Node *op);
void splice_flags(Splicer *splicer, const Node *op, const GPtrArray *flags);
// `span` lies in the rule's own text.
void splice_around(Splicer *splicer, Span span, const char *before, const char *after);

void splice_condition(Splicer *splicer, const char *condition);
// Takes out one of the parts of the condition that `&&` joins, and gives its text. NULL if there are not so many.
const char *splice_out_condition(Splicer *splicer, unsigned part);

// A name for a value that the rule does not use yet.
const char *unused_name(const Splicer *splicer, unsigned number);
