// Turns the expressions of a semantics file into terms. Private to semantics/.
#pragma once

#include "semantics/loader.h"

typedef struct Binding Binding;

typedef struct {
  Loader *loader;
  OpDef *op;
  unsigned predicate;
  TermPool *pool;
  const Binding *bindings; // of the enclosing `let`s
} Elaborator;

// The sort of one of the op's type parameters.
Sort parameter_sort(const OpDef *op, unsigned parameter);

// Makes a term of `sort`. Where one bit is wanted, a Boolean will do.
bool elaborate_as(Elaborator *elaborator, const Sexpr *sexpr, Sort sort, TermId *term);
