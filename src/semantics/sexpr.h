// S-expressions, as semantics files write them. `;` starts a comment.
#pragma once

#include "support/diagnostics.h"

typedef enum { SEXPR_ATOM, SEXPR_STRING, SEXPR_LIST } SexprKind;

typedef struct Sexpr {
  SexprKind kind;
  Span span;
  const char *text; // of an atom or a string; "" for a list
  const struct Sexpr **items;
  unsigned count;
  unsigned layer; // of its file. A name in it means what it did in that layer, whatever later ones define
} Sexpr;

// A list of all the expressions in `source`, or NULL after an error.
const Sexpr *sexpr_parse(Arena *arena, const Source *source, unsigned layer, Diagnostics *diagnostics);

static inline bool sexpr_is(const Sexpr *sexpr, const char *atom) {
  return sexpr->text[0] == atom[0] && sexpr->kind == SEXPR_ATOM && strcmp(sexpr->text, atom) == 0;
}
