#include "check/functions.h"

#include "check/symbols.h"
#include "ir/canonical.h"

bool op_is_function(const Module *module, const Op *op) {
  g_autoptr(Arena) arena = op->detail ? arena_new() : NULL;
  return arena && op_symbol_name(arena, module, op) && op_attribute(arena, module, op, "function_type");
}

BlockId function_entry(const Module *module, OpId function) {
  return module->regions.at[op_detail(module, op_at(module, function))->first_region].first;
}

// A module without a name goes by its place, unless it is all that the chunk holds: a tool adds one like that.
static const char *path_of(Arena *arena, const Function *outer, const Op *op, const char *name, unsigned *unnamed) {
  if (name)
    return arena_printf(arena, "%s@%s", outer->path, name);
  bool is_whole = !outer->op && !op->previous && !op->next;
  return is_whole || !op_detail(outer->module, op)->first_region
             ? outer->path
             : arena_printf(arena, "%s/%u", outer->path, ++*unnamed);
}

static void find_in_region(Arena *arena, Function outer, RegionId region, GPtrArray *functions) {
  const Module *module = outer.module;
  unsigned unnamed = 0;
  for (BlockId block = module->regions.at[region].first; block; block = module->blocks.at[block].next) {
    for (OpId id = module->blocks.at[block].first; id; id = op_at(module, id)->next) {
      const Op *op = op_at(module, id);
      const char *name = op->detail ? op_symbol_name(arena, module, op) : NULL;
      Function found = {module, outer.symbols, id, name, path_of(arena, &outer, op, name, &unnamed)};
      if (name)
        symbols_define(found.symbols, &found);
      if (op_is_function(module, op)) {
        if (function_entry(module, id))
          g_ptr_array_add(functions, arena_copy(arena, &found, sizeof found));
        continue;
      }
      for (RegionId inner = op_detail(module, op)->first_region; inner; inner = module->regions.at[inner].next)
        find_in_region(arena, found, inner, functions);
    }
  }
}

void find_functions(Arena *arena, const Module *module, GPtrArray *functions) {
  find_in_region(arena, (Function){.module = module, .symbols = symbols_new(arena, module), .path = ""}, module->top,
                 functions);
}

static void pair_namesakes(Arena *arena, const GPtrArray *before, const GPtrArray *after, GArray *pairs) {
  GHashTable *waiting = arena_string_table(arena); // for each path, a queue of places in `after`
  bool *taken = ARENA_NEW(arena, bool, after->len);
  for (guint i = 0; i < after->len; i++) {
    const char *path = ((const Function *)after->pdata[i])->path;
    if (!g_hash_table_contains(waiting, path))
      g_hash_table_insert(waiting, (void *)path, arena_adopt(arena, g_queue_new(), (GDestroyNotify)g_queue_free));
    g_queue_push_tail(g_hash_table_lookup(waiting, path), GUINT_TO_POINTER(i));
  }
  for (guint i = 0; i < before->len; i++) {
    FunctionPair pair = {before->pdata[i], NULL};
    GQueue *namesakes = g_hash_table_lookup(waiting, pair.before->path);
    if (namesakes && namesakes->length > 0) {
      guint place = GPOINTER_TO_UINT(g_queue_pop_head(namesakes));
      pair.after = after->pdata[place];
      taken[place] = true;
    }
    g_array_append_val(pairs, pair);
  }
  for (guint i = 0; i < after->len; i++)
    if (!taken[i])
      g_array_append_vals(pairs, (FunctionPair[]){{NULL, after->pdata[i]}}, 1);
}

static GPtrArray *functions_of(Arena *arena, void *const *modules, guint count) {
  GPtrArray *functions = arena_pointer_array(arena);
  for (guint i = 0; i < count; i++)
    find_functions(arena, modules[i], functions);
  return functions;
}

void pair_functions(Arena *arena, const GPtrArray *before, const GPtrArray *after, GArray *pairs) {
  if (before->len != after->len)
    pair_namesakes(arena, functions_of(arena, before->pdata, before->len),
                   functions_of(arena, after->pdata, after->len), pairs);
  for (guint i = 0; before->len == after->len && i < before->len; i++)
    if (before->pdata[i] && after->pdata[i])
      pair_namesakes(arena, functions_of(arena, &before->pdata[i], 1), functions_of(arena, &after->pdata[i], 1), pairs);
}
