// Makes constants, and keeps one of each in a block.
// They are never shared between blocks: an unknown op may forbid its regions to use values from outside.
#include "rewrite/rewriter.h"

typedef struct {
  BlockId block;
  uint32_t name;
  TypeId type;
  Constant constant; // no lanes for poison
  OpId op;
} Pooled;

static guint hash_pooled(const void *key) {
  const Pooled *pooled = key;
  uint64_t hash = (uint64_t)pooled->block * 1000003 + pooled->type;
  for (size_t i = 0; i < pooled->constant.lane_count; i++)
    hash = hash * 1000003 + pooled->constant.lanes[i].word;
  return (guint)(hash ^ hash >> 32);
}

static gboolean same_pooled(const void *first, const void *second) {
  const Pooled *a = first, *b = second;
  return a->block == b->block && a->name == b->name && a->type == b->type &&
         constants_equal(&a->constant, &b->constant);
}

GHashTable *constant_pool_new(Arena *arena) {
  return arena_adopt(arena, g_hash_table_new(hash_pooled, same_pooled), (GDestroyNotify)g_hash_table_unref);
}

// The op in the pool that is equal to `id`; `id` itself if it is the first.
static OpId pool_op(Rewriter *rewriter, OpId id) {
  const Module *module = rewriter->module;
  const Op *op = op_at(module, id);
  Pooled key = {op->block, op->name, module->values.at[op->first_result].type, *op_constant(module, op), id};
  const Pooled *known = g_hash_table_lookup(rewriter->constants, &key);
  if (known && op_at(module, known->op)->block)
    return known->op;
  g_hash_table_add(rewriter->constants, arena_copy(rewriter->arena, &key, sizeof key));
  return id;
}

static bool is_unknown(const Module *module, OpId id) {
  const OpDef *def = op_def(module, op_at(module, id));
  return !def || op_is_only_declared(def);
}

void pool_constants(Rewriter *rewriter) {
  Module *module = rewriter->module;
  rewriter->preambles = ARENA_NEW(rewriter->arena, OpId, module->blocks.count);
  for (BlockId block = 1; block < module->blocks.count; block++) {
    for (OpId id = module->blocks.at[block].first; id && is_unknown(module, id); id = op_at(module, id)->next)
      rewriter->preambles[block] = id;
    for (OpId id = module->blocks.at[block].first, next = 0; id; id = next) {
      const Op *op = op_at(module, id);
      next = op->next;
      bool is_plain =
          !rewriter->rules->rules_only && op->kind == OP_CONSTANT && op_detail(module, op)->attributes.count == 0;
      OpId first = is_plain ? pool_op(rewriter, id) : id;
      if (first != id)
        replace_op(rewriter, id, &op_at(module, first)->first_result);
    }
  }
}

const OpDef *constant_maker(const Rewriter *rewriter, const OpDef *user, bool poison, TypeId scalar,
                            const Shape *shape) {
  const GPtrArray *ops = rewriter->rules->makers;
  const OpDef *first = NULL;
  if (shape && shape->is_dynamic)
    return NULL;
  for (guint i = 0; i < ops->len; i++) {
    const OpDef *def = ops->pdata[i];
    if (def->syntax != (poison ? SYNTAX_POISON : SYNTAX_CONSTANT) ||
        !parameter_takes(&def->types[0], type_at(&rewriter->module->types, scalar), shape))
      continue;
    if (strncmp(def->name, user->name, dialect_prefix_length(user->name)) == 0)
      return def;
    first = first || def->is_private ? first : def;
  }
  return first;
}

ValueId make_constant(Rewriter *rewriter, OpId root, const OpDef *maker, Folded folded, TypeId type) {
  Module *module = rewriter->module;
  BlockId block = op_at(module, root)->block;
  Op op = {.name = maker->id, .result_count = 1, .kind = folded.poison ? OP_POISON : OP_CONSTANT};
  if (!folded.poison)
    op.constant = module_add_constant(module, folded.constant.lanes, folded.constant.lane_count);
  Pooled key = {block, op.name, type, *op_constant(module, &op), 0};
  const Pooled *known = g_hash_table_lookup(rewriter->constants, &key);
  bool is_alive = known && op_at(module, known->op)->block;
  OpId id = is_alive ? known->op : pool_op(rewriter, create_op(rewriter, root, op, NULL, &type));
  // Ahead of all known ops, it comes before every op that may use it. An unknown op may have to stay first, as a
  // landing pad must.
  op_unlink(module, id);
  OpId preamble = rewriter->preambles[block];
  op_insert(module, id, block, preamble ? op_at(module, preamble)->next : module->blocks.at[block].first);
  return op_at(module, id)->first_result;
}

bool agree_at_both_widths(Concrete wide, Concrete narrow, const Type *type) {
  return wide.poison == narrow.poison &&
         (wide.poison || bits_equal(bits_at_index_width(wide.bits, type, NARROW_INDEX), narrow.bits));
}
