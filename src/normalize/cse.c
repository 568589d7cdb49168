// Merges equal pure ops. The one that stays has always run before the one that goes, with the same operands, so it adds
// no UB; and where the two could choose differently, making them choose alike refines the program.
#include "normalize/labels.h"
#include "normalize/normalize.h"
#include "normalize/survey.h"

typedef struct {
  Survey survey;
  Module *module;
  Labels labels;
  uint64_t *hashes;    // by ValueId. Values that may turn out equal have one hash
  ValueId *twins;      // for each value inside an op that is being compared, its like in the other
  GHashTable *leaders; // from a hash to the latest op that has it and was kept
} Merger;

static bool same_operand(const Merger *merger, const Op *a, uint32_t i, const Op *b, uint32_t j) {
  ValueId first = op_operand(merger->module, a, i), second = op_operand(merger->module, b, j);
  return first == second || merger->twins[first] == second;
}

static bool same_operands(const Merger *merger, const Op *a, const Op *b) {
  uint32_t alike = 0;
  while (alike < a->operand_count && same_operand(merger, a, alike, b, alike))
    alike++;
  return alike == a->operand_count ||
         (operands_commute(&merger->survey, a) && same_operand(merger, a, 0, b, 1) && same_operand(merger, a, 1, b, 0));
}

static bool pair_values(Merger *merger, ValueId first, ValueId second, uint32_t count) {
  for (uint32_t i = 0; i < count; i++) {
    if (merger->module->values.at[first + i].type != merger->module->values.at[second + i].type)
      return false;
    merger->twins[first + i] = second + i;
  }
  return true;
}

static bool same_ops(Merger *merger, const Op *a, const Op *b);

// These are the only blocks of their regions, or 0.
static bool same_blocks(Merger *merger, BlockId first, BlockId second) {
  const Module *module = merger->module;
  const Block *a = &module->blocks.at[first], *b = &module->blocks.at[second];
  if (a->next || b->next || merger->survey.blocks[first].is_frozen || a->argument_count != b->argument_count ||
      !pair_values(merger, a->first_argument, b->first_argument, a->argument_count))
    return false;
  OpId left = a->first, right = b->first;
  for (; left && right; left = op_at(module, left)->next, right = op_at(module, right)->next) {
    const Op *one = op_at(module, left), *other = op_at(module, right);
    if (!same_ops(merger, one, other) ||
        !pair_values(merger, one->first_result, other->first_result, one->result_count))
      return false;
  }
  return left == right;
}

static bool same_ops(Merger *merger, const Op *a, const Op *b) {
  const Module *module = merger->module;
  if (!labels_equal(module, a, b) || !same_operands(merger, a, b))
    return false;
  RegionId left = op_detail(module, a)->first_region, right = op_detail(module, b)->first_region;
  for (; left && right; left = module->regions.at[left].next, right = module->regions.at[right].next)
    if (!same_blocks(merger, module->regions.at[left].first, module->regions.at[right].first))
      return false;
  return left == right;
}

// What a region yields stands for all that it holds.
static uint64_t hash_op(Merger *merger, OpId id) {
  const Module *module = merger->module;
  const Survey *survey = &merger->survey;
  const Op *op = op_at(module, id);
  uint64_t hash = mix(hash_label(&merger->labels, op), survey->blocks[op->block].walls[WALL_CLOSED]), sum = 0;
  bool commutes = operands_commute(survey, op);
  for (uint32_t i = 0; i < op->operand_count; i++)
    sum += mix(merger->hashes[op_operand(module, op, i)], commutes ? 0 : i);
  for (BlockId block = survey->ops[id].first_inner; block; block = survey->blocks[block].next)
    hash = mix(hash, module->blocks.at[block].last ? hash_op(merger, module->blocks.at[block].last) : 0);
  return mix(hash, sum);
}

// The leader was visited first, so it has run if its block dominates.
static bool is_in_scope(const Survey *survey, BlockId leader, BlockId block) {
  return tree_ancestor(survey->tree, block, survey->tree[leader].depth) == leader &&
         survey->blocks[leader].walls[WALL_CLOSED] == survey->blocks[block].walls[WALL_CLOSED];
}

// Blocks are visited in the preorder of their tree, so a leader that is out of scope stays so, and can be replaced.
static void merge_op(Merger *merger, OpId id) {
  Module *module = merger->module;
  const Op *op = op_at(module, id);
  uint64_t hash = hash_op(merger, id);
  const Op *leader = op_at(module, GPOINTER_TO_UINT(g_hash_table_lookup(merger->leaders, GSIZE_TO_POINTER(hash))));
  bool merges = leader->block && is_in_scope(&merger->survey, leader->block, op->block) && same_ops(merger, leader, op);
  for (uint32_t i = 0; i < op->result_count; i++) {
    merger->hashes[op->first_result + i] = mix(hash, i);
    if (merges)
      value_replace_uses(module, op->first_result + i, leader->first_result + i);
  }
  if (merges)
    erase_whole(module, id);
  else
    g_hash_table_insert(merger->leaders, GSIZE_TO_POINTER(hash), GUINT_TO_POINTER(id));
}

static bool is_pure(const Survey *survey, OpId id) { return survey->ops[id].mobility <= MOVES_OUTSIDE_LOOPS; }

// The arguments of a pure op's blocks go by their places, so that equal ops with regions get one hash.
static void start_hashes(Merger *merger) {
  const Module *module = merger->module;
  const Survey *survey = &merger->survey;
  for (ValueId value = 0; value < module->values.count; value++)
    merger->hashes[value] = value;
  for (BlockId block = 1; block < module->blocks.count; block++)
    for (uint32_t i = 0; is_pure(survey, survey->blocks[block].owner) && i < module->blocks.at[block].argument_count;
         i++)
      merger->hashes[module->blocks.at[block].first_argument + i] = mix(survey->blocks[block].walls[WALL_REGION], i);
}

void merge_equal_ops(Module *module, const RuleSet *rules) {
  g_autoptr(Arena) arena = arena_new();
  g_autoptr(GHashTable) leaders = g_hash_table_new(NULL, NULL);
  Merger merger = {.survey = survey_module(arena, module, rules),
                   .module = module,
                   .labels = labels_new(arena, module),
                   .hashes = ARENA_NEW(arena, uint64_t, module->values.count),
                   .twins = ARENA_NEW(arena, ValueId, module->values.count),
                   .leaders = leaders};
  Survey *survey = &merger.survey;
  attach_blocks(survey, 0);
  for (uint32_t i = survey->count; i-- > 0;)
    attach_blocks(survey, survey->order[i]);
  start_hashes(&merger);
  for (uint32_t i = 0; i < survey->count; i++)
    if (is_pure(survey, survey->order[i]))
      merge_op(&merger, survey->order[i]);
}
