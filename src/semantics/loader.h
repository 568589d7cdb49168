// What the files that load semantics share. Private to semantics/.
#pragma once

#include "semantics/semantics.h"
#include "semantics/sexpr.h"

typedef struct {
  Semantics *semantics;
  Arena *arena;
  Diagnostics *diagnostics;
} Loader;

// `:key value`, or `:key "reason" value`.
typedef struct {
  const Sexpr *key, *value;
  const char *reason;
} Option;

// Appends the options of `form`, which start at item `first`, with each `:include` replaced by what it names.
// `keys` is NULL-terminated. Only the clauses (:ub, :poison, :value, :requires) may be given twice.
bool read_options(Loader *loader, const Sexpr *form, unsigned first, const char *const *keys, GArray *options);
const Sexpr *find_option(const GArray *options, const char *key);

// Checks that `list` is a list of at most `limit` different names.
bool expect_names(Loader *loader, const Sexpr *list, unsigned limit, const char *what);
bool expect_name(Loader *loader, const Sexpr *name, const char *what);

// One function for each kind of definition.
bool define_type(Loader *loader, const Sexpr *form);
bool define_flags(Loader *loader, const Sexpr *form);
bool define_clauses(Loader *loader, const Sexpr *form);
bool define_op(Loader *loader, const Sexpr *form);
bool define_constant(Loader *loader, const Sexpr *form);
bool declare_pure(Loader *loader, const Sexpr *form);

// Turns the clauses among `options` into `op->meanings`.
bool elaborate_meanings(Loader *loader, OpDef *op, const GArray *options);
