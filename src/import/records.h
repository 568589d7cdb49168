// The records of a .td file, as llvm-tblgen dumps them. Everything lives in the arena, and a reader takes NULL for
// a record or a DAG that has no fields.
#pragma once

#include "support/diagnostics.h"

#include <jansson.h>

typedef struct {
  Arena *arena;
  const Source *source;
  const json_t *all;
  GHashTable *cases; // from "Enum::symbol" to the names that it stands for, with a space around each
} Records;

// A pattern, and where it is defined.
typedef struct {
  const json_t *record;
  const char *file;
  unsigned line;
} Definition;

// Runs tblgen. It looks for includes in the NULL-terminated `folders`, beside the file, and then among MLIR's own.
const Records *records_read(Arena *arena, const Source *source, char *const *folders, Diagnostics *diagnostics);
// The Definition of each pattern, those of included files too, in the order of their lines.
GArray *records_patterns(const Records *records);

// The record that a value refers to, or NULL.
const json_t *record_of(const Records *records, const json_t *reference);
const json_t *record_field(const Records *records, const json_t *record, const char *field);
// "" if there is none.
const char *record_text(const json_t *record, const char *field);
bool record_is(const json_t *record, const char *class_name);
// The C++ of a constraint's predicate.
const char *constraint_code(const Records *records, const json_t *constraint);
// The names of an enum's case such as `arith::CmpIPredicate::slt`, or NULL.
const char *enum_case_names(const Records *records, const char *code);

static inline bool is_dag(const json_t *value) { return json_object_get(value, "operator") != NULL; }
static inline size_t dag_count(const json_t *dag) { return json_array_size(json_object_get(dag, "args")); }
static inline const json_t *dag_argument(const json_t *dag, size_t i) {
  return json_array_get(json_array_get(json_object_get(dag, "args"), i), 0);
}
// The `$name` of an argument, or NULL.
static inline const char *dag_argument_name(const json_t *dag, size_t i) {
  return json_string_value(json_array_get(json_array_get(json_object_get(dag, "args"), i), 1));
}
// The `$name` of the operator, or NULL.
static inline const char *dag_name(const json_t *dag) { return json_string_value(json_object_get(dag, "name")); }
static inline bool dag_is(const json_t *dag, const char *directive) {
  return strcmp(record_text(json_object_get(dag, "operator"), "def"), directive) == 0;
}
