// Pairs an op's definition in ODS with its entry in the semantics, and writes the op.
#include "import/translation.h"

static bool add_argument(Signature *signature, ArgumentKind kind, unsigned index, const json_t *constraint) {
  if (signature->count == MAX_ARGUMENTS)
    return false;
  signature->arguments[signature->count].kind = kind;
  signature->arguments[signature->count].index = index;
  signature->arguments[signature->count++].constraint = constraint;
  return true;
}

static bool add_attribute(Signature *signature, const char *name, const json_t *constraint) {
  const OpDef *op = signature->op;
  if (op->syntax == SYNTAX_CONSTANT)
    return signature->count == 0 && !op->resizes && add_argument(signature, ARGUMENT_VALUE, 0, constraint);
  if (op->predicate_count > 0 && g_strcmp0(name, op->predicate_spelling.property) == 0)
    return add_argument(signature, ARGUMENT_PREDICATE, 0, constraint);
  for (unsigned i = 0; i < op->group_count; i++)
    if (g_strcmp0(name, op->groups[i].property) == 0)
      return add_argument(signature, ARGUMENT_FLAGS, i, constraint);
  return false;
}

static void add_arguments(Translation *reading, const json_t *record, Signature *signature) {
  const Records *records = reading->importer->records;
  const json_t *arguments = json_object_get(record, "arguments");
  const OpDef *op = signature->op;
  unsigned operands = 0;
  for (size_t i = 0; i < dag_count(arguments); i++) {
    const json_t *constraint = record_of(records, dag_argument(arguments, i));
    const char *name = dag_argument_name(arguments, i);
    if (record_is(constraint, "OpVariable"))
      constraint = record_field(records, constraint, "constraint");
    bool is_added = record_is(constraint, "TypeConstraint")
                        ? !record_is(constraint, "Variadic") && !record_is(constraint, "Optional") &&
                              add_argument(signature, ARGUMENT_OPERAND, operands++, constraint)
                        : add_attribute(signature, name, constraint);
    if (!is_added)
      refuse(reading, "the semantics of %s do not cover its argument '%s'", op->name, name ? name : "?");
  }
  if (operands != op->operand_count || dag_count(json_object_get(record, "results")) != op->result_count)
    refuse(reading, "%s has other operands or results in its semantics than in its definition", op->name);
}

bool find_signature(Translation *reading, const json_t *record, size_t written, Signature *signature) {
  if (!record_is(record, "Op")) {
    refuse(reading, "'%s' stands where only an op is understood", record_text(record, "!name"));
    return false;
  }
  const json_t *dialect = record_field(reading->importer->records, record, "opDialect");
  const char *name = arena_printf(reading->arena, "%s.%s", record_text(dialect, "name"), record_text(record, "opName"));
  size_t defined = dag_count(json_object_get(record, "arguments"));
  *signature = (Signature){.op = semantics_find(reading->importer->semantics, name)};
  if (written != defined)
    refuse(reading, "%s takes %zu argument%s, attributes included, but the pattern gives it %zu", name, defined,
           defined == 1 ? "" : "s", written);
  else if (!signature->op || op_is_only_declared(signature->op))
    refuse(reading, "%s has no semantics", name);
  else
    add_arguments(reading, record, signature);
  return !reading->refusal;
}

const char *call_text(Translation *reading, const OpDef *op, const char *flags, const char *predicate,
                      const char *const *operands) {
  g_autoptr(GString) text = g_string_new(g_strstrip(arena_printf(reading->arena, "%s", flags)));
  g_string_replace(text, " ", ", ", 0);
  const char *list = arena_printf(reading->arena, SLOT "<%s>" SLOT, text->str);
  g_string_printf(text, "%s%s(", op->name, list);
  if (predicate) {
    const char *name = g_strstrip(arena_printf(reading->arena, "%s", predicate));
    if (!*name && !op->predicate_is_optional)
      refuse(reading, "%s needs a predicate", op->name);
    g_string_append_printf(text, SLOT "%s" SLOT ", ", *name ? name : op->predicates[0]);
  }
  for (unsigned i = 0; i < op->operand_count; i++)
    g_string_append_printf(text, "%s%s", i ? ", " : "", operands[i]);
  return arena_printf(reading->arena, "%s)", text->str);
}
