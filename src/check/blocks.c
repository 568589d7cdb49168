#include "check/blocks.h"

guint block_place(const BlockPlan *plan, BlockId block) {
  return GPOINTER_TO_UINT(g_hash_table_lookup(plan->places, GUINT_TO_POINTER(block)));
}

// Of BlockId. Successors are taken from the last, so that the reverse has them in the order written.
static GArray *postorder(Arena *arena, const Module *module, BlockId entry, GHashTable *seen) {
  typedef struct {
    BlockId block;
    uint32_t taken;
  } Visit;
  GArray *order = arena_array(arena, sizeof(BlockId)), *stack = arena_array(arena, sizeof(Visit));
  g_hash_table_add(seen, GUINT_TO_POINTER(entry));
  for (g_array_append_vals(stack, (Visit[]){{entry, 0}}, 1); stack->len > 0;) {
    Visit *top = &g_array_index(stack, Visit, stack->len - 1);
    const Detail *detail = op_detail(module, block_terminator(module, top->block));
    if (top->taken == detail->successor_count) {
      g_array_append_val(order, top->block);
      g_array_set_size(stack, stack->len - 1);
      continue;
    }
    BlockId next = detail->successors[detail->successor_count - ++top->taken];
    if (g_hash_table_add(seen, GUINT_TO_POINTER(next)))
      g_array_append_vals(stack, (Visit[]){{next, 0}}, 1);
  }
  return order;
}

enum { UNSET = G_MAXINT };

static guint common_dominator(const BlockPlan *plan, guint a, guint b) {
  while (a != b && b != UNSET) {
    guint *later = a > b ? &a : &b;
    *later = plan->blocks[*later].dominator;
  }
  return a;
}

static void find_dominators(const Module *module, BlockPlan *plan) {
  for (bool changed = true; changed;) {
    changed = false;
    for (guint from = 0; from < plan->count; from++) {
      const Detail *detail = op_detail(module, block_terminator(module, plan->blocks[from].id));
      for (uint32_t i = 0; i < detail->successor_count; i++) {
        PlannedBlock *to = &plan->blocks[block_place(plan, detail->successors[i])];
        guint dominator = common_dominator(plan, from, to->dominator);
        changed |= dominator != to->dominator;
        to->dominator = dominator;
      }
    }
  }
}

// The first round marks the heads that an edge asks for by itself, and the second hands each head on.
static void find_heads(const Module *module, BlockPlan *plan) {
  for (unsigned round = 0; round < 2; round++) {
    for (guint from = 0; from < plan->count; from++) {
      const Op *terminator = block_terminator(module, plan->blocks[from].id);
      const Detail *detail = op_detail(module, terminator);
      bool is_known = detail->successor_count > 0 && op_structure(module, terminator);
      for (uint32_t i = 0; i < detail->successor_count; i++) {
        guint to = block_place(plan, detail->successors[i]), *head = &plan->blocks[to].head;
        if (round == 0)
          *head = to <= from || !is_known ? to : *head;
        else
          *head = *head == UNSET || *head == plan->blocks[from].head ? plan->blocks[from].head : to;
      }
    }
  }
  for (guint place = 0; place < plan->count; place++)
    if (plan->blocks[place].head == place)
      plan->blocks[place].ordinal = plan->head_count++;
}

BlockPlan plan_blocks(Arena *arena, const Module *module, RegionId region) {
  BlockPlan plan = {.places = arena_adopt(arena, g_hash_table_new(NULL, NULL), (GDestroyNotify)g_hash_table_unref)};
  if (!module->regions.at[region].first)
    return plan;
  const GArray *order = postorder(arena, module, module->regions.at[region].first, plan.places);
  plan.count = order->len;
  plan.blocks = ARENA_NEW(arena, PlannedBlock, plan.count);
  for (guint place = 0; place < plan.count; place++) {
    BlockId id = g_array_index(order, BlockId, plan.count - 1 - place);
    plan.blocks[place] = (PlannedBlock){id, place ? UNSET : 0, place ? UNSET : 0, 0};
    g_hash_table_insert(plan.places, GUINT_TO_POINTER(id), GUINT_TO_POINTER(place));
  }
  find_dominators(module, &plan);
  find_heads(module, &plan);
  return plan;
}
