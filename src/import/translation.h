// One reading of one pattern. Private to import/.
//
// A pattern is read once for each value of the flags and predicates that it looks at, and for each order of an
// `either`. Within a reading these are known, so C++ about them is computed, and C++ about constants becomes text.
// After a refusal the reading goes on with values of no kind, and only the first reason is kept.
#pragma once

#include "import/helpers.h"
#include "import/records.h"
#include "semantics/semantics.h"

// In the text of a reading, this stands on both sides of each set of flags and of each predicate.
#define SLOT "\t"

typedef struct {
  const Semantics *semantics;
  const Records *records;
  const GPtrArray *helpers;
} Importer;

// A predicate, or one group of flags, of a matched op.
typedef struct {
  const OpDef *op;
  const FlagGroup *group; // NULL for the predicate
  const char *names;      // with a space around each; NULL until something looks at it
  bool is_of_root;
} Setting;

// An op or a leaf of the source pattern. It gets a name when something refers to it.
typedef struct Matched {
  const OpDef *op;
  struct Matched *operands[MAX_OPERANDS];
  Setting predicate, flags[MAX_FLAGS];
  struct Matched *same;    // what a leaf has been found to be
  const char *hint, *name; // the pattern's name for it, and the rule's
  const char *type;        // if a constraint fixes it
  bool is_constant;        // and so not poison
  bool is_matcher;         // a constant-like op, which may be poison
  bool is_shared;          // a leaf is the `same` as it
} Matched;

typedef enum {
  VALUE_NONE,
  VALUE_MATCHED,    // `matched`, or its result `result` if it has several
  VALUE_ATTRIBUTE,  // of the constant `matched`; it may be a vector whose lanes differ
  VALUE_BUILT,      // `text`, an op of the target with `result_count` results
  VALUE_EXPRESSION, // `text`: a number, a condition, or a scalar or splat constant
  VALUE_TYPE,       // that of `matched`, or else `text`
  VALUE_SETTING,    // `setting`, or else the names in `text`
} ValueKind;
enum { ALL_RESULTS = -1 };

typedef struct {
  ValueKind kind;
  const char *text;
  Matched *matched;
  Setting *setting;
  bool is_negative; // a C++ number, which an APInt takes as a large one of 64 bits
  int result;
  unsigned result_count;
  unsigned traps; // one bit for each op of the target in it that may have UB
} Value;

// What the types of the finished rule must bear out. The names are the rule's.
typedef struct {
  const char *name, *other; // these two have one type
  bool is_given;            // by a constraint, as opposed to needed by the target
  unsigned forbidden;       // without `other`: elements that the type of `name` must not allow
} TypeFact;

typedef struct {
  unsigned taken, count;
} Fork;

typedef struct {
  const Importer *importer;
  Arena *arena;
  GArray *forks; // of Fork: what this reading takes at each, in the order in which it meets them
  guint forks_met;
  bool names_typed; // each constant that borrows a type gets a name, so that its TypeFact can be checked

  GHashTable *bound, *taken_names;
  Matched *root;
  unsigned constant_count, trap_count;
  bool is_unused[MAX_RESULTS];
  bool is_excluded; // a constraint is false in this reading
  GPtrArray *conditions, *wheres;
  guint given_conditions; // those of the constraints come first
  GArray *type_facts;
  const char *source, *target, *refusal;
} Translation;

// Where C++ or a meaning stands.
typedef struct {
  Value arguments[MAX_HOLES], self;
  const char *code; // for messages
  bool is_required; // the pattern applies only if this is true, so it may shape the source
  bool is_negated;
} Scope;

// values.c
Value refuse(Translation *reading, const char *format, ...) G_GNUC_PRINTF(2, 3);
unsigned take_fork(Translation *reading, unsigned count);
static inline Value expression(const char *text) { return (Value){.kind = VALUE_EXPRESSION, .text = text}; }
static inline Value truth(bool holds) { return expression(holds ? "true" : "false"); }
static inline bool is_truth(Value value, bool holds) {
  return value.kind == VALUE_EXPRESSION && strcmp(value.text, truth(holds).text) == 0;
}
static inline Matched *representative(Matched *matched) {
  while (matched->same)
    matched = matched->same;
  return matched;
}
// A name like `hint` that is no word of the rule language and is not in `taken`, to which it is added.
const char *unique_name(Arena *arena, GHashTable *taken, const char *hint);
const char *matched_name(Translation *reading, Matched *matched);
// Gives `text` a name in the rule's `where`.
const char *add_where(Translation *reading, const char *hint, const char *text);
// As the rule language writes it; `as_operand` in parentheses where an operator would need them.
const char *as_text(Translation *reading, Value value);
const char *as_operand(Translation *reading, Value value);
const char *setting_names(Translation *reading, Value value);
bool has_name(const char *names, const char *name);
// What `$name` or `$name__N` is bound to.
Value look_up(Translation *reading, const char *name);
Value pick_result(Translation *reading, Value value, int result);
Value type_of(Translation *reading, Value value);
Value with_type(Translation *reading, Value value, Value type);
// C++'s `==`. If it is required, it may shape the source and be true.
Value equate(Translation *reading, Value a, Value b, bool is_required);
void require(Translation *reading, Value condition);

// forms.c
typedef struct {
  const char *name;
  unsigned least, most;
  unsigned meanings; // how many of its first arguments are meanings; the others are names
  Value (*apply)(Translation *reading, const Sexpr *form, const Scope *scope);
} Form;
const Form *find_form(const char *name);
Value apply_meaning(Translation *reading, const Sexpr *meaning, const Scope *scope);
Value negate(Translation *reading, Value condition);
Value connect(Translation *reading, Value a, Value b, bool is_and);

// evaluate.c
Value evaluate_code(Translation *reading, const char *code, Scope scope);
// A record that stands for one attribute, such as a ConstantAttr. Of no kind if it is not one.
Value constant_attribute(Translation *reading, const json_t *record);
// Requires a constraint of `self`.
void constrain(Translation *reading, const json_t *constraint, Value self);

// ops.c
typedef enum { ARGUMENT_OPERAND, ARGUMENT_PREDICATE, ARGUMENT_FLAGS, ARGUMENT_VALUE } ArgumentKind;
enum { MAX_ARGUMENTS = MAX_OPERANDS + MAX_FLAGS + 1 };
// The arguments of an op, in the order of its definition in ODS.
typedef struct {
  const OpDef *op;
  unsigned count;
  struct {
    ArgumentKind kind;
    unsigned index; // among the operands or the groups of flags
    const json_t *constraint;
  } arguments[MAX_ARGUMENTS];
} Signature;
// False after a refusal. `written` is the number of arguments in the pattern.
bool find_signature(Translation *reading, const json_t *record, size_t written, Signature *signature);
// `flags` has names with a space around each, and `predicate` may be NULL.
const char *call_text(Translation *reading, const OpDef *op, const char *flags, const char *predicate,
                      const char *const *operands);

// source.c
void read_source_pattern(Translation *reading, const json_t *pattern);
const char *source_text(Translation *reading, Matched *matched);

// target.c
const char *read_result_patterns(Translation *reading, const json_t *pattern);

// readings.c
// Reads a pattern once, with the turns that `forks` holds, and the first turn at any further fork.
Translation *translate(const Importer *importer, Arena *arena, const json_t *pattern, GArray *forks, bool names_typed);
// What follows a rule's colon, with its first `conditions` conditions.
const char *body_text(const Translation *reading, const char *target, guint conditions);
// The rules for all readings: one, or more if they differ in more than their slots. NULL with a `refusal`.
const char *write_rules(const Importer *importer, Arena *arena, const json_t *pattern, const char *name,
                        const char **refusal);

// fit.c
// Reads rules into a library of their own. NULL with a `refusal`.
const GPtrArray *read_privately(const Importer *importer, Arena *arena, const Source *source, const char **refusal);
// Why the rule of a reading would speak of other types than the pattern does, or NULL.
const char *find_misfit(const Translation *reading);
