// Rules, read and typed and ready to prove. docs/rules.md has the language.
// Everything lives in the arena given to rule_library_new.
#pragma once

#include "rule/typing.h"
#include "semantics/apply.h"

typedef enum {
  PASS_CANONICALIZE,
  PASS_ARITH_EXPAND,
  PASS_NORMALIZE,
  PASS_EXPAND_BF16,
  PASS_EXPAND_F8E8M0,
  PASS_KINDS
} Pass;

const char *pass_name(Pass pass);

// What a node computes, as terms of its case's question.
typedef struct {
  Symbolic value;  // a plain integer has only `bits`
  TermId ub;       // in the node or anywhere below it
  Applied applied; // of an op
  TermId flags[MAX_FLAGS], choices[MAX_CHOICES];
  bool is_picked; // it has choices, and the proof picks them
} NodeTerms;

// One alternative of a rule, under one typing. A rule holds if all of its cases do.
typedef struct {
  unsigned alternative; // its number; the cases of one alternative are neighbours
  const char *label;    // its values, or NULL without a `for`
  const Pattern *pattern;
  const Typing *typing;
  Question question;
  NodeTerms *terms;
  GPtrArray *limits; // what `question.legal` asks of the widths, in words, such as "N < M"
} Case;

typedef enum {
  ROLE_REWRITE,     // it fires
  ROLE_KNOWN_BAD,   // marked `unsound`: it must be refuted
  ROLE_COMMUTATIVE, // once proved, `op` matches in either order
  ROLE_SANITY,      // a check on the entry of `op`; it may hold vacuously
} Role;

typedef struct {
  const char *name;
  Span span;           // where it is declared
  Span text;           // all of it; for a law, the text that stands for the declaration
  const char *dialect; // of its ops without a prefix; may be NULL
  Role role;
  const OpDef *op; // for a law; NULL for a rule from a file
  Pass pass;       // a law runs in every pass
  int priority;
  GPtrArray *cases;
  const char *unsupported; // if not NULL, why there are no cases
} Rule;

typedef struct {
  Arena *arena;
  const Semantics *semantics;
  GPtrArray *rules;
  GHashTable *by_name;
} RuleLibrary;

RuleLibrary *rule_library_new(Arena *arena, const Semantics *semantics);

// Adds the rules of a file. Reports the first error of each rule, and a file without rules.
bool rule_library_read(RuleLibrary *library, const Source *source, Diagnostics *diagnostics);

// Reserves the name of a rule that is about to be added. It is an error if another has it.
bool rule_library_claim(RuleLibrary *library, Rule *rule, Diagnostics *diagnostics);

// Adds the laws that an op's entry claims: one for each trait, and that it treats poison as any value may be.
bool rule_library_add_laws(RuleLibrary *library, const OpDef *op, Diagnostics *diagnostics);
