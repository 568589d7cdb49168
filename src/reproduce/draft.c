#include "reproduce/draft.h"

#include "ir/effects.h"
#include "ir/text.h"

Draft draft_open(Arena *arena, const Semantics *semantics, const char *text, const char *path) {
  const GPtrArray *modules = parse_mlir_with_origins(arena, source_from_string(arena, "<draft>", text), semantics,
                                                     diagnostics_new(arena, false));
  Draft draft = {modules ? modules->pdata[0] : NULL, NULL};
  GPtrArray *functions = arena_pointer_array(arena);
  if (modules)
    find_functions(arena, draft.module, functions);
  for (guint i = 0; i < functions->len && !draft.function; i++)
    if (strcmp(((const Function *)functions->pdata[i])->path, path) == 0)
      draft.function = functions->pdata[i];
  return draft;
}

const char *draft_text(Arena *arena, Draft draft) {
  g_autoptr(GPtrArray) modules = g_ptr_array_new();
  g_autoptr(GString) text = g_string_new("");
  Module bare = *draft.module;
  bare.aliases = arena_array(arena, sizeof(Span));
  g_ptr_array_add(modules, &bare);
  print_mlir(modules, text);
  for (guint i = draft.module->aliases->len; i-- > 0;) {
    const char *alias = span_copy(arena, g_array_index(draft.module->aliases, Span, i));
    if (strstr(text->str, arena_string(arena, alias, strcspn(alias, " \t\n="))))
      g_string_prepend(g_string_prepend_c(text, '\n'), alias);
  }
  return arena_string(arena, text->str, text->len);
}

GArray *draft_ops(Arena *arena, Draft draft) {
  GArray *ops = arena_array(arena, sizeof(OpId));
  list_nested_ops(draft.module, draft.function->op, ops);
  return ops;
}

GArray *draft_arguments(Arena *arena, Draft draft) {
  GArray *values = arena_array(arena, sizeof(ValueId));
  const Block *entry = draft_entry(draft);
  for (ValueId value = entry->first_argument; value < entry->first_argument + entry->argument_count; value++)
    g_array_append_val(values, value);
  return values;
}

bool draft_is_plain(Draft draft) {
  const Block *entry = draft_entry(draft);
  return op_at(draft.module, draft.function->op)->form == FORM_FUNCTION && !entry->next &&
         op_at(draft.module, entry->last)->form == FORM_RETURN;
}

static const Signature *signature_of(Draft draft) {
  return op_detail(draft.module, op_at(draft.module, draft.function->op))->signature;
}

static void set_parameters(const Module *module, GArray *parameters, const ValueId *values, uint32_t count) {
  g_array_set_size(parameters, 0);
  for (uint32_t i = 0; i < count; i++)
    g_array_append_vals(parameters, &(Parameter){.type = module->values.at[values[i]].type}, 1);
}

void draft_set_arguments(Draft draft, const GArray *values) {
  Module *module = draft.module;
  Block *entry = draft_entry(draft);
  entry->first_argument = module->values.count;
  entry->argument_count = values->len;
  entry->argument_locations = ARENA_NEW(module->arena, Span, values->len);
  for (guint i = 0; i < values->len; i++) {
    ValueId old = g_array_index(values, ValueId, i);
    value_replace_uses(module, old, module_add_value(module, module->values.at[old].type));
  }
  set_parameters(module, signature_of(draft)->inputs, (void *)values->data, values->len);
}

void draft_set_results(Draft draft, const ValueId *values, uint32_t count) {
  Module *module = draft.module;
  OpId old = draft_entry(draft)->last;
  Op end = *op_at(module, old);
  end.operand_count = count;
  op_insert(module, module_add_op(module, end, values, NULL), end.block, 0);
  op_erase(module, old);
  set_parameters(module, signature_of(draft)->results, values, count);
}

static bool is_used(const Module *module, const Op *op) {
  bool used = false;
  for (uint32_t i = 0; i < op->result_count; i++)
    used |= module->values.at[op->first_result + i].first_use != 0;
  return used;
}

bool draft_erase(Draft draft, OpId id) {
  const Op *op = op_at(draft.module, id);
  if (!op->block || !op->next || is_used(draft.module, op))
    return false;
  g_autoptr(GArray) doomed = g_array_new(FALSE, FALSE, sizeof(OpId));
  list_nested_ops(draft.module, id, g_array_append_val(doomed, id));
  for (guint i = doomed->len; i-- > 0;)
    op_erase(draft.module, g_array_index(doomed, OpId, i));
  return true;
}

void draft_sweep(Draft draft, bool with_ub) {
  g_autoptr(Arena) arena = arena_new();
  const GArray *ops = draft_ops(arena, draft);
  for (guint i = ops->len; i-- > 0;) {
    OpId id = g_array_index(ops, OpId, i);
    const Op *op = op_at(draft.module, id);
    bool is_total = !op_detail(draft.module, op)->first_region && op_is_total(draft.module, op);
    if (op->block && op_effects(draft.module, id) == EFFECTS_NONE && (with_ub || is_total))
      draft_erase(draft, id);
  }
}
