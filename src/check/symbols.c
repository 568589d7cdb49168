#include "check/symbols.h"

#include "ir/canonical.h"
#include "support/digest.h"

struct Symbols {
  Arena *arena;
  const Module *module;
  GHashTable *definers; // for each name, the Functions that define it anywhere in the module
  GHashTable *digests;  // for each name, once it is asked for
};

// The text of some ops, with values and blocks numbered in the order in which they are met.
typedef struct {
  Arena *arena;
  Symbols *symbols;
  GChecksum *sum;
  GHashTable *values, *blocks;
  GPtrArray *named;      // the symbols that they name, each once
  GHashTable *named_set; // the same
  guint defined;         // how many of the values they define themselves
} Digest;

Symbols *symbols_new(Arena *arena, const Module *module) {
  Symbols *symbols = ARENA_NEW(arena, Symbols, 1);
  *symbols = (Symbols){arena, module, arena_string_table(arena), arena_string_table(arena)};
  return symbols;
}

void symbols_define(Symbols *symbols, const Function *definer) {
  if (!g_hash_table_contains(symbols->definers, definer->name))
    g_hash_table_insert(symbols->definers, (void *)definer->name, arena_array(symbols->arena, sizeof(Function)));
  g_array_append_vals(g_hash_table_lookup(symbols->definers, definer->name), definer, 1);
}

static Digest digest_new(Arena *arena, Symbols *symbols) {
  return (Digest){.arena = arena,
                  .symbols = symbols,
                  .sum = checksum_new(arena),
                  .values = arena_pointer_table(arena),
                  .blocks = arena_pointer_table(arena),
                  .named = arena_pointer_array(arena),
                  .named_set = arena_string_table(arena)};
}

static void add_text(Digest *digest, const char *text) { checksum_add_text(digest->sum, text); }

static void add_number(Digest *digest, GHashTable *numbers, uint32_t id) {
  guint number = GPOINTER_TO_UINT(g_hash_table_lookup(numbers, GUINT_TO_POINTER(id)));
  if (!number)
    g_hash_table_insert(numbers, GUINT_TO_POINTER(id), GUINT_TO_POINTER(number = g_hash_table_size(numbers) + 1));
  g_checksum_update(digest->sum, (const guchar *)&number, sizeof number);
}

static void add_names(Digest *digest, const Op *op) {
  const GPtrArray *names = op_named_symbols(digest->arena, digest->symbols->module, op);
  for (guint i = 0; i < names->len; i++)
    if (g_hash_table_add(digest->named_set, names->pdata[i]))
      g_ptr_array_add(digest->named, names->pdata[i]);
}

static void add_op(Digest *digest, const Op *op);

static void add_block(Digest *digest, BlockId id) {
  const Module *module = digest->symbols->module;
  const Block *block = &module->blocks.at[id];
  add_text(digest, "block");
  add_number(digest, digest->blocks, id);
  for (ValueId value = block->first_argument; value < block->first_argument + block->argument_count; value++) {
    add_text(digest, type_signature(module, module->values.at[value].type));
    add_number(digest, digest->values, value);
  }
  digest->defined += block->argument_count;
  for (OpId op = block->first; op; op = op_at(module, op)->next)
    add_op(digest, op_at(module, op));
}

static void add_op(Digest *digest, const Op *op) {
  const Module *module = digest->symbols->module;
  const Detail *detail = op_detail(module, op);
  add_text(digest, op_signature(digest->arena, module, op));
  add_names(digest, op);
  for (uint32_t i = 0; i < op->operand_count; i++)
    add_number(digest, digest->values, op_operand(module, op, i));
  for (uint32_t i = 0; i < op->result_count; i++)
    add_number(digest, digest->values, op->first_result + i);
  digest->defined += op->result_count;
  for (uint32_t i = 0; i < detail->successor_count; i++)
    add_number(digest, digest->blocks, detail->successors[i]);
  for (RegionId region = detail->first_region; region; region = module->regions.at[region].next) {
    for (BlockId block = module->regions.at[region].first; block; block = module->blocks.at[block].next)
      add_block(digest, block);
    add_text(digest, "end");
  }
}

// Nothing is known of a value from outside, so ops that use one equal no others, in this run or in another.
static void add_whole_op(Digest *digest, OpId id) {
  add_op(digest, op_at(digest->symbols->module, id));
  if (g_hash_table_size(digest->values) > digest->defined)
    add_text(digest, arena_adopt(digest->arena, g_uuid_string_random(), g_free));
}

static void add_named_globals(Digest *digest) {
  const Module *module = digest->symbols->module;
  for (guint i = 0; i < digest->named->len; i++) {
    const GArray *definers = g_hash_table_lookup(digest->symbols->definers, digest->named->pdata[i]);
    add_text(digest, digest->named->pdata[i]);
    for (guint j = 0; definers && j < definers->len; j++) {
      const Function *definer = &g_array_index(definers, Function, j);
      add_text(digest, definer->path);
      if (op_is_function(module, op_at(module, definer->op))) {
        add_text(digest, op_signature(digest->arena, module, op_at(module, definer->op)));
        add_text(digest, function_entry(module, definer->op) ? "defined" : "declared");
      } else {
        add_whole_op(digest, definer->op);
      }
    }
  }
}

static const char *global_digest(Symbols *symbols, const char *name) {
  const char *known = g_hash_table_lookup(symbols->digests, name);
  if (known)
    return known;
  g_autoptr(Arena) arena = arena_new();
  Digest digest = digest_new(arena, symbols);
  g_hash_table_add(digest.named_set, (void *)name);
  g_ptr_array_add(digest.named, (void *)name);
  add_named_globals(&digest);
  char *text = arena_printf(symbols->arena, "%s", g_checksum_get_string(digest.sum));
  g_hash_table_insert(symbols->digests, arena_printf(symbols->arena, "%s", name), text);
  return text;
}

const char *twin_signature(Arena *arena, Symbols *symbols, const Op *op) {
  GString *text = g_string_append_c(g_string_new(op_signature(arena, symbols->module, op)), SIGNATURE_BREAK);
  const GPtrArray *names = op_named_symbols(arena, symbols->module, op);
  for (guint i = 0; i < names->len; i++)
    g_string_append(text, global_digest(symbols, names->pdata[i]));
  return arena_take_text(arena, text);
}

char *function_digest(const Function *function) {
  g_autoptr(Arena) arena = arena_new();
  Digest digest = digest_new(arena, function->symbols);
  add_whole_op(&digest, function->op);
  for (guint i = 0; i < digest.named->len; i++)
    add_text(&digest, global_digest(function->symbols, digest.named->pdata[i]));
  return g_strdup(g_checksum_get_string(digest.sum));
}
