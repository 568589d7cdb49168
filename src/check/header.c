#include "check/header.h"

#include "check/symbols.h"
#include "ir/canonical.h"

static const char *attribute_of(Arena *arena, const Function *function, const char *name) {
  const char *value = op_attribute(arena, function->module, op_at(function->module, function->op), name);
  return value ? value : "";
}

static bool agree_in(Arena *arena, const FunctionPair *pair, const char *name) {
  return strcmp(attribute_of(arena, pair->before, name), attribute_of(arena, pair->after, name)) == 0;
}

// A lowering gives a function another op and other types, and says how it is linked.
bool function_attributes_agree(Arena *arena, const FunctionPair *pair) {
  static const char *const LINKING[] = {"sym_name", "sym_visibility", "function_type", "CConv",
                                        "linkage",  "unnamed_addr",   "visibility_",   "function_control"};
  const Module *old = pair->before->module, *new = pair->after->module;
  const Op *before = op_at(old, pair->before->op), *after = op_at(new, pair->after->op);
  if (strcmp(old->names->pdata[before->name], new->names->pdata[after->name]) == 0 &&
      agree_in(arena, pair, "function_type"))
    return strcmp(twin_signature(arena, pair->before->symbols, before),
                  twin_signature(arena, pair->after->symbols, after)) == 0;
  return agree_in(arena, pair, "arg_attrs") && agree_in(arena, pair, "res_attrs") &&
         !op_has_other_attribute(new, after, LINKING, G_N_ELEMENTS(LINKING), old, before);
}

// Whether the operands are all different arguments of a block.
static bool passes_anything(const Module *module, const Op *op) {
  for (uint32_t i = 0; i < op->operand_count; i++) {
    if (module->values.at[op_operand(module, op, i)].op)
      return false;
    for (uint32_t j = 0; j < i; j++)
      if (op_operand(module, op, j) == op_operand(module, op, i))
        return false;
  }
  return true;
}

static bool has_only_narrow_callers(Arena *arena, const Function *function) {
  const Module *module = function->module;
  bool is_called = false;
  for (OpId id = 1; id < module->ops.count; id++) {
    const Op *op = op_at(module, id);
    if (!op->detail ||
        !g_ptr_array_find_with_equal_func(op_named_symbols(arena, module, op), function->name, g_str_equal, NULL))
      continue;
    if (passes_anything(module, op))
      return false;
    is_called = true;
  }
  return is_called;
}

Promises function_promises(Arena *arena, const Function *function) {
  const char *arguments = attribute_of(arena, function, "arg_attrs"),
             *linkage = attribute_of(arena, function, "linkage");
  const char *all = arena_printf(arena, "%s%s", arguments, attribute_of(arena, function, "res_attrs"));
  bool is_private = strstr(attribute_of(arena, function, "sym_visibility"), "private") || strstr(linkage, "internal") ||
                    strstr(linkage, "private");
  return (Promises){strstr(arguments, "llvm.noundef") != NULL,
                    strstr(all, "llvm.range") || strstr(all, "llvm.nofpclass") ||
                        (is_private && has_only_narrow_callers(arena, function))};
}
