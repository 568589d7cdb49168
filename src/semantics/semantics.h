// What each op means, loaded from the files of smt/ and from a user's own. docs/semantics.md has the format.
// Everything lives in the arena that the Semantics was made in.
#pragma once

#include "support/diagnostics.h"
#include "term/question.h"

enum { MAX_OPERANDS = 4, MAX_RESULTS = 4, MAX_TYPE_PARAMETERS = 4, MAX_FLAGS = 8, MAX_PREDICATES = 64 };

// The kinds of scalar type that have a meaning. Sets of them are masks.
typedef enum { ELEMENT_SIGNLESS = 1, ELEMENT_INDEX = 2, ELEMENT_SIGNED = 4, ELEMENT_UNSIGNED = 8 } Element;
enum { ANY_ELEMENT = 15, SIZED_ELEMENTS = ANY_ELEMENT & ~ELEMENT_INDEX };

typedef struct {
  const char *name;
  unsigned elements;
  GArray *widths; // of uint32_t; NULL allows all
  GArray *lanes;  // of uint32_t: the only shaped types are vectors of these lengths; NULL allows all shapes
} TypeFamily;

// `Int.N` or `Int.1`. Operands and results that name the same parameter have the same type.
typedef struct {
  const TypeFamily *family;
  const char *name; // what follows the dot
  uint32_t width;   // 0 where it is open
} TypeParameter;

// Flags that MLIR keeps in one property: `overflow<nsw, nuw>`, or a lone keyword such as `exact`.
typedef struct {
  const char *keyword;
  const char *property;
  const char *attribute; // such as "#arith.overflow"; NULL for a lone keyword, which is a unit property
  GPtrArray *names;
  unsigned first_bit; // of its names among the op's flags
} FlagGroup;

// The group's part of an op's flags, with one bit for each of its names.
static inline unsigned flags_in_group(const FlagGroup *group, unsigned flags) {
  return flags >> group->first_bit & ((1U << group->names->len) - 1);
}

typedef struct {
  const char *name;
  unsigned type;  // a type parameter
  bool strict;    // its poison makes the results poison
  bool broadcast; // it may be a scalar where the others are shaped
} OperandDef;

// One reason for poison or UB.
typedef struct {
  bool is_ub;
  const char *reason; // may be NULL
  TermId holds;
} Clause;

// An op under one predicate, as a program. Its width variables are the op's type parameters, and its inputs are
// laid out by the three functions below.
typedef struct {
  TermPool *pool;
  TermId legal;
  TermId values[MAX_RESULTS];
  TermId poison, ub;
  GArray *clauses;
} Meaning;

static inline size_t operand_bits_input(unsigned operand) { return 2 * (size_t)operand; }
static inline size_t operand_poison_input(unsigned operand) { return 2 * (size_t)operand + 1; }
static inline size_t flag_input(unsigned flag) { return 2 * (size_t)MAX_OPERANDS + flag; }
enum { MEANING_INPUTS = 2 * MAX_OPERANDS + MAX_FLAGS };

typedef enum {
  SYNTAX_GENERIC,  // no custom form
  SYNTAX_UNIFORM,  // operands : the first operand's type
  SYNTAX_CAST,     // operand : its type `to` the result's
  SYNTAX_SELECT,   // operands : the first operand's type if it is shaped, the result's type
  SYNTAX_RESULTS,  // operands : each result's type
  SYNTAX_CONSTANT, // a typed attribute
  SYNTAX_POISON,   // : the result's type
} Syntax;

typedef enum { TRAIT_COMMUTATIVE, TRAIT_IDEMPOTENT, TRAIT_INVOLUTION, TRAIT_KINDS } Trait;

// Every op that is defined or declared has no effects.
typedef struct {
  const char *name;
  unsigned id; // its place in Semantics.ops
  Span span;
  Syntax syntax;

  TypeParameter types[MAX_TYPE_PARAMETERS];
  unsigned type_count;
  bool one_index; // exactly one of the two parameters below is `index`
  unsigned index_pair[2];
  bool other_types; // it also takes types that have no meaning here, such as floats

  OperandDef operands[MAX_OPERANDS];
  unsigned operand_count;
  unsigned results[MAX_RESULTS]; // type parameters
  unsigned result_count;

  FlagGroup groups[MAX_FLAGS];
  unsigned group_count;
  const char *flags[MAX_FLAGS];
  unsigned flag_count;
  const char *predicates[MAX_PREDICATES];
  unsigned predicate_count;

  // One for each predicate, or just one. NULL for a constant and for an op that is only declared.
  Meaning *meanings;
  // Where each trait is claimed; no source where it is not. A claim counts only once it is proved.
  Span traits[TRAIT_KINDS];
  bool inspects_poison; // its poison or UB is more than the default, so it must be shown to respect refinement
} OpDef;

// These two count an op's operands and then its results, as one list.
static inline unsigned op_parameter(const OpDef *op, unsigned place) {
  return place < op->operand_count ? op->operands[place].type : op->results[place - op->operand_count];
}
static inline bool op_broadcasts(const OpDef *op, unsigned place) {
  return place < op->operand_count && op->operands[place].broadcast;
}

typedef struct {
  Arena *arena;
  GPtrArray *ops;
  unsigned built_in_count; // the ops of smt/ come first; whoever loads them sets this
  GHashTable *ops_by_name, *families, *flag_groups, *clause_groups;
} Semantics;

Semantics *semantics_new(Arena *arena);
// Adds the definitions of some Sources, which must outlive the Semantics. They may refer to each other.
bool semantics_load(Semantics *semantics, const GPtrArray *sources, Diagnostics *diagnostics);

const OpDef *semantics_find(const Semantics *semantics, const char *name);

const char *trait_name(Trait trait);
// The length of "arith." in "arith.addi".
size_t dialect_prefix_length(const char *op_name);
// The place of `name` among `count` names, or -1.
int find_name(const char *const *names, unsigned count, Span name);

// Whether a parameter allows a scalar type. An `index` has no width of its own.
bool parameter_accepts(const TypeParameter *parameter, Element element, uint32_t width);
// Whether a family allows vectors of one fixed dimension with this many lanes; 0 asks about any other shape.
bool family_accepts_lanes(const TypeFamily *family, uint64_t lanes);
bool op_may_have_ub(const OpDef *op);
