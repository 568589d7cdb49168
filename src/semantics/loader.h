// What the files that load semantics share. Private to semantics/. A function that returns false or NULL has reported
// why, except for those that find something.
#pragma once

#include "semantics/semantics.h"
#include "semantics/sexpr.h"

enum { MAX_CLAUSES = 1000, MAX_PARAMETERS = 8 };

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

// An op with a meaning, as another one may be `:like` it.
typedef struct Model {
  const OpDef *op;
  GArray *options; // with those that it inherits
  const struct Model *like;
} Model;

typedef struct {
  const Sexpr *names;
  bool is_optional;
  PredicateSpelling spelling;
} PredicateSet;

#define DEFAULT_PREDICATE_SPELLING ((PredicateSpelling){.property = "predicate", .type = "i64"})

// options.c
// Appends the options of `form`, which start at item `first`, with each `:include` replaced by what it names.
// `keys` is NULL-terminated. Only clauses may be given twice.
bool read_options(Loader *loader, const Sexpr *form, unsigned first, const char *const *keys, GArray *options);
const Sexpr *find_option(const GArray *options, const char *key);
bool option_is_clause(const Option *option);
// Checks that `list` is a list of at most `limit` different names.
bool expect_names(Loader *loader, const Sexpr *list, unsigned limit, const char *what);
bool expect_name(Loader *loader, const Sexpr *name, const char *what);
bool read_word(Loader *loader, const Sexpr *value, const char *const *words, unsigned count, unsigned *index);
// These take NULL for an option that is not given. It is false, or leaves the text as it is.
bool read_truth(Loader *loader, const Sexpr *value, bool *truth);
bool read_text(Loader *loader, const Sexpr *value, const char **text);
bool read_name(Loader *loader, const Sexpr *value, const char *what, const char **name);

// load.c
// Gives the name in `form` to `value`, in one of the private tables of the Semantics.
bool add_definition(Loader *loader, GHashTable *table, const Sexpr *form, const void *value);
// What `name` means in the file of `user`.
const void *find_definition(GHashTable *table, const char *name, const Sexpr *user);
OpDef *add_op(Loader *loader, const Sexpr *name);

// One function for each kind of definition: in define_parts.c, define_op.c and declare.c.
bool define_type(Loader *loader, const Sexpr *form);
bool define_flags(Loader *loader, const Sexpr *form);
bool define_predicates(Loader *loader, const Sexpr *form);
bool define_clauses(Loader *loader, const Sexpr *form);
bool define_function(Loader *loader, const Sexpr *form);
bool define_alias(Loader *loader, const Sexpr *form);
bool define_op(Loader *loader, const Sexpr *form);
bool define_constant(Loader *loader, const Sexpr *form);
bool declare_ops(Loader *loader, const Sexpr *form);
bool declare_pure(Loader *loader, const Sexpr *form);
extern const char *const OP_KEYS[]; // the options of define-op

// signature.c
bool read_operands(Loader *loader, OpDef *op, const Sexpr *list);
bool read_results(Loader *loader, OpDef *op, const Sexpr *results);
int find_operand(const OpDef *op, const char *name);

// format.c: reads `:syntax` and `:format`, once the rest of the op is known.
bool read_syntax(Loader *loader, OpDef *op, const GArray *options);

// meaning.c: turns the op's clauses into `op->meanings`.
bool elaborate_meanings(Loader *loader, OpDef *op, const Model *model);
