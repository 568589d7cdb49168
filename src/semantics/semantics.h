// What each op means, loaded from the files of smt/ and from a user's own. docs/semantics.md has the format.
// Everything lives in the arena that the Semantics was made in.
#pragma once

#include "support/diagnostics.h"
#include "term/question.h"

enum {
  MAX_OPERANDS = 4,
  MAX_RESULTS = 4,
  MAX_TYPE_PARAMETERS = 4,
  MAX_FLAGS = 8,
  MAX_PREDICATES = 64,
  MAX_CHOICES = 8
};

// The kinds of scalar type that have a meaning. Sets of them are masks.
typedef enum {
  ELEMENT_SIGNLESS = 1,
  ELEMENT_INDEX = 2,
  ELEMENT_SIGNED = 4,
  ELEMENT_UNSIGNED = 8,
  ELEMENT_F16 = 16,
  ELEMENT_BF16 = 32,
  ELEMENT_F32 = 64,
  ELEMENT_F64 = 128,
  ELEMENT_SCALE = 256, // f8E8M0FNU
} Element;
enum {
  INTEGER_ELEMENTS = ELEMENT_SIGNLESS | ELEMENT_INDEX | ELEMENT_SIGNED | ELEMENT_UNSIGNED,
  SIZED_ELEMENTS = INTEGER_ELEMENTS & ~ELEMENT_INDEX,
  IEEE_ELEMENTS = ELEMENT_F16 | ELEMENT_BF16 | ELEMENT_F32 | ELEMENT_F64,
  FLOAT_ELEMENTS = IEEE_ELEMENTS | ELEMENT_SCALE,
  ANY_ELEMENT = INTEGER_ELEMENTS | FLOAT_ELEMENTS,
};

// The sort of one of the float elements, and back.
static inline Sort element_sort(Element element) {
  static const Sort SORTS[] = {SORT_F16, SORT_BF16, SORT_F32, SORT_F64, SORT_SCALE};
  return SORTS[__builtin_ctz(element / ELEMENT_F16)];
}
static inline Element float_element(Sort sort) { return (Element)(ELEMENT_F16 / 2 << (sort >> 24)); }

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

// Something that an op is free to choose each time that it runs. A choice of all zeros is the plainest.
typedef struct {
  Sort sort;   // a Boolean, or the first result's: then it is the result that the op gives if it may
  int operand; // the operand that it is about, such as the sign of a zero under nsz; -1 if none
} Choice;

// An op under one predicate, as a program. Its width variables are the op's type parameters, and its inputs are
// laid out by the four functions below.
typedef struct {
  TermPool *pool;
  TermId legal;
  TermId values[MAX_RESULTS];
  TermId poison, ub;
  GArray *clauses;
  Choice choices[MAX_CHOICES]; // `ub` does not depend on them
  unsigned choice_count;
} Meaning;

static inline size_t operand_bits_input(unsigned operand) { return 2 * (size_t)operand; }
static inline size_t operand_poison_input(unsigned operand) { return 2 * (size_t)operand + 1; }
static inline size_t flag_input(unsigned flag) { return 2 * (size_t)MAX_OPERANDS + flag; }
static inline size_t choice_input(unsigned choice) { return 2 * (size_t)MAX_OPERANDS + MAX_FLAGS + choice; }
enum { MEANING_INPUTS = 2 * MAX_OPERANDS + MAX_FLAGS + MAX_CHOICES };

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

typedef enum {
  EFFECTS_NONE,       // every op with a meaning has none
  EFFECTS_READ,       // it reads memory, and writes none
  EFFECTS_ALLOCATE,   // it only makes new memory, so an unused one may go
  EFFECTS_OF_REGIONS, // it has those of the ops inside it, and it ends if they do
  EFFECTS_ANY,
} Effects;

// The part that an op plays in control flow or in moving values about, where that is all that it does.
typedef enum {
  STRUCTURE_NONE,
  STRUCTURE_IF,          // an i1 operand, and a region for each outcome; the second may be empty
  STRUCTURE_ONCE,        // runs its one region once
  STRUCTURE_YIELD,       // ends a region, and hands its operands to the op that holds it
  STRUCTURE_JUMP,        // to its successor, with all of its operands
  STRUCTURE_BRANCH,      // an i1 operand, then the arguments of each of two successors
  STRUCTURE_SWITCH,      // an integer, then the arguments of the default successor and of each case
  STRUCTURE_RETURN,      // from the function
  STRUCTURE_UNREACHABLE, // UB
  STRUCTURE_CONSTRUCT,   // a vector or struct of its operands
  STRUCTURE_EXTRACT,     // a part of its operand
  STRUCTURE_INSERT,      // its `container` operand, with the other one for a part
  STRUCTURE_SAME_BITS,   // its operand, if the two types plainly have the same bits
  STRUCTURE_REPACK,      // its operand's bits, low lanes first, where its meaning does not cover the types
} Structure;

typedef struct {
  const char *name;
  unsigned id; // its place in Semantics.ops
  Span span;
  Syntax syntax;

  Effects effects;
  bool total; // for an op that is only declared: it has no UB
  Structure structure;
  const char *selector; // the property with a switch's case values, or with the position of a part
  unsigned container;   // for STRUCTURE_INSERT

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
