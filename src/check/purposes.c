#include "check/purposes.h"

#include "ir/effects.h"

typedef struct {
  const Module *module;
  uint32_t *purposes;
  bool *is_done;
  uint32_t effects; // how many ops with effects have been passed
} Walk;

static uint32_t step(uint32_t purpose, uint32_t way) {
  uint32_t hash = (purpose + way) * 0x9E3779B1;
  return purpose ? (hash ^ hash >> 15) | 1 : 0;
}

// A user that comes earlier in the text has not had its turn, and is taken to matter.
static uint32_t purpose_of_uses(const Walk *walk, const Op *op) {
  const Module *module = walk->module;
  uint32_t sum = 0;
  bool matters = false;
  for (uint32_t i = 0; i < op->result_count; i++) {
    for (UseId use = module->values.at[op->first_result + i].first_use; use; use = module->uses.at[use].next) {
      OpId id = module->uses.at[use].op;
      const Op *user = op_at(module, id);
      const OpDef *def = op_def(module, user);
      bool may_swap = def && (def->traits[TRAIT_COMMUTATIVE].source || def->symmetric);
      uint32_t purpose = walk->is_done[id] ? walk->purposes[id] : 1;
      sum += step(step(purpose, i), may_swap ? 0 : use - user->first_operand);
      matters |= purpose != 0;
    }
  }
  return matters ? MAX(sum, 1) : 0;
}

static void walk_regions(Walk *walk, const Op *op, uint32_t purpose);

// A terminator serves the purpose of the op around it.
static void walk_block(Walk *walk, BlockId block, uint32_t outer) {
  const Module *module = walk->module;
  for (OpId id = module->blocks.at[block].last; id; id = op_at(module, id)->previous) {
    const Op *op = op_at(module, id);
    bool has_effects = op_effects(module, id) == EFFECTS_ANY;
    uint32_t purpose = has_effects ? step(++walk->effects, 0) : op->next ? purpose_of_uses(walk, op) : outer;
    walk->purposes[id] = purpose;
    walk->is_done[id] = true;
    walk_regions(walk, op, purpose);
  }
}

static void walk_regions(Walk *walk, const Op *op, uint32_t purpose) {
  const Module *module = walk->module;
  for (RegionId region = op_detail(module, op)->first_region; region; region = module->regions.at[region].next) {
    g_autoptr(GArray) blocks = g_array_new(FALSE, FALSE, sizeof(BlockId));
    for (BlockId block = module->regions.at[region].first; block; block = module->blocks.at[block].next)
      g_array_append_val(blocks, block);
    purpose = step(purpose, 1);
    for (guint i = blocks->len; i-- > 0;)
      walk_block(walk, g_array_index(blocks, BlockId, i), purpose);
  }
}

const uint32_t *find_purposes(Arena *arena, const Module *module, OpId function) {
  Walk walk = {module, ARENA_NEW(arena, uint32_t, module->ops.count), ARENA_NEW(arena, bool, module->ops.count), 0};
  walk_regions(&walk, op_at(module, function), 1);
  return walk.purposes;
}
