#include "check/blocks.h"

#include "check/functions.h"
#include "ir/canonical.h"

static bool is_bit(const Type *type) { return type->element && type->width == 1 && !type->shape; }

// Another attribute may be a promise, such as that a loop ends.
static bool is_plain_branch(const Module *module, const Op *op) {
  const char *selector = op_def(module, op)->selector;
  const char *const known[] = {"operandSegmentSizes", "operand_segment_sizes", "case_operand_segments",
                               "branch_weights", selector ? selector : ""};
  return !op_has_other_attribute(module, op, known, G_N_ELEMENTS(known), NULL, NULL);
}

// The operands after the first `skipped` are the arguments of each successor in turn.
static bool passes_arguments(const Module *module, const Op *op, uint32_t skipped) {
  const Detail *detail = op_detail(module, op);
  g_autoptr(Arena) arena = arena_new();
  const GArray *segments = op_integers(arena, module, op, "operandSegmentSizes");
  if (segments && (segments->len < 2 ||
                   g_array_index(segments, int64_t, 1) != module->blocks.at[detail->successors[0]].argument_count))
    return false;
  for (uint32_t i = 0; i < detail->successor_count; i++)
    skipped += module->blocks.at[detail->successors[i]].argument_count;
  return skipped == op->operand_count && op->result_count == 0 && !detail->first_region && is_plain_branch(module, op);
}

static bool has_case_values(const Module *module, const Op *op, const Type *type) {
  g_autoptr(Arena) arena = arena_new();
  const GArray *values = op_integers(arena, module, op, op_def(module, op)->selector);
  return (type->element & SIZED_ELEMENTS) && type_has_meaning(type) && !type->shape &&
         (values ? values->len : 0) + 1 == op_detail(module, op)->successor_count;
}

static unsigned region_count(const Module *module, const Op *op) {
  unsigned count = 0;
  for (RegionId region = op_detail(module, op)->first_region; region; region = module->regions.at[region].next)
    count++;
  return count;
}

static bool has_bounds(const Module *module, const Op *op) {
  for (uint32_t i = 0; i < MIN(op->operand_count, 3); i++) {
    const Type *type = value_type(module, op_operand(module, op, i));
    if (type != value_type(module, op_operand(module, op, 0)) || !(type->element & INTEGER_ELEMENTS) || type->shape ||
        !type_has_meaning(type))
      return false;
  }
  return op->operand_count >= 3;
}

static bool has_shape(const Module *module, const Op *op, Structure structure) {
  uint32_t successors = op_detail(module, op)->successor_count;
  const Type *first = op->operand_count ? value_type(module, op_operand(module, op, 0)) : NULL;
  switch (structure) {
  case STRUCTURE_IF:
    return op->operand_count == 1 && first && is_bit(first) && region_count(module, op) == 2 && !successors;
  case STRUCTURE_ONCE: return !first && region_count(module, op) == 1 && !successors;
  case STRUCTURE_JUMP: return successors == 1 && !op->next && passes_arguments(module, op, 0);
  case STRUCTURE_BRANCH:
    return successors == 2 && !op->next && first && is_bit(first) && passes_arguments(module, op, 1);
  case STRUCTURE_SWITCH:
    return first && !op->next && has_case_values(module, op, first) && passes_arguments(module, op, 1);
  case STRUCTURE_YIELD:
  case STRUCTURE_RETURN:
  case STRUCTURE_UNREACHABLE: return !op->next && !successors && !region_count(module, op) && op->result_count == 0;
  case STRUCTURE_LOOP: return has_bounds(module, op) && region_count(module, op) == 1 && !successors;
  case STRUCTURE_UNDEF: return true;
  default: return first && !successors && !region_count(module, op) && op->result_count == 1;
  }
}

Structure op_structure(const Module *module, const Op *op) {
  const OpDef *def = op->block && op->kind == OP_OPAQUE ? op_def(module, op) : NULL;
  return def && def->structure && has_shape(module, op, def->structure) ? def->structure : STRUCTURE_NONE;
}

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
