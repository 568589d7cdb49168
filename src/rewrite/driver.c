// The greedy driver: takes ops from a queue until nothing changes. Nothing here recurses on the IR.
#include "rewrite/rewriter.h"

// The budget of firings. The rules among the last few are the ones that are named.
enum { FIRINGS_PER_OP = 20, SPARE_FIRINGS = 10000, NAMED_FIRINGS = 1000 };

typedef struct {
  Rewriter *rewriter;
  uint64_t budget;
  bool changed;
  GPtrArray *last_fired;
} Driver;

// Dropping an op may drop its UB, which refines the program.
static bool is_dead(const Module *module, const Op *op) {
  const OpDef *def = op_def(module, op);
  if (!def || def->effects == EFFECTS_ANY || op_detail(module, op)->first_region ||
      op_detail(module, op)->successor_count)
    return false;
  for (uint32_t i = 0; i < op->result_count; i++)
    if (module->values.at[op->first_result + i].first_use)
      return false;
  return op->result_count > 0;
}

// The fold of the commutative trait: a constant goes to the right.
static void order_operands(Rewriter *rewriter, const Op *op) {
  Module *module = rewriter->module;
  if (op->operand_count != 2)
    return;
  ValueId left = op_operand(module, op, 0), right = op_operand(module, op, 1);
  if (value_op(module, left)->kind == OP_CONSTANT && value_op(module, right)->kind != OP_CONSTANT &&
      op_commutes(rewriter, op)) {
    use_set_value(module, op->first_operand, right);
    use_set_value(module, op->first_operand + 1, left);
  }
}

static bool apply_rules(Driver *driver, OpId id) {
  const GArray *rules = driver->rewriter->rules->by_root[op_at(driver->rewriter->module, id)->name];
  for (guint i = 0; rules && driver->budget > 0 && i < rules->len; i++) {
    const LinkedRule *linked = &g_array_index(rules, LinkedRule, i);
    if (!try_rule(driver->rewriter, linked, id))
      continue;
    const char *name = linked->rule->name;
    if (--driver->budget < NAMED_FIRINGS &&
        !g_ptr_array_find_with_equal_func(driver->last_fired, name, g_str_equal, NULL))
      g_ptr_array_add(driver->last_fired, (void *)name);
    return true;
  }
  return false;
}

static void visit(Driver *driver, OpId id) {
  Rewriter *rewriter = driver->rewriter;
  const Op *op = op_at(rewriter->module, id);
  if (!op->block)
    return;
  if (is_dead(rewriter->module, op)) {
    erase_op(rewriter, id);
  } else if ((op->kind == OP_COMPUTE || op->kind == OP_PACKED) && can_replace_results(rewriter, op)) {
    order_operands(rewriter, op);
    driver->changed |= fold_op(rewriter, id) || apply_rules(driver, id);
  }
}

// Visits every op in the order in which it was made, and then whatever the changes have queued.
static void sweep(Driver *driver) {
  Rewriter *rewriter = driver->rewriter;
  for (OpId id = 1; id < rewriter->module->ops.count; id++)
    enqueue(rewriter, id);
  for (uint32_t next = 0; next < rewriter->queue.count; next++) {
    OpId id = rewriter->queue.at[next];
    rewriter->queued.at[id] = false;
    visit(driver, id);
  }
  rewriter->queue.count = 0;
}

static void warn_of_cycle(const Driver *driver, uint64_t budget, Diagnostics *diagnostics) {
  g_autoptr(GString) names = g_string_new("");
  append_list(names, driver->last_fired, "and");
  diagnose_warning(diagnostics, NO_SPAN, "no fixed point after %" G_GUINT64_FORMAT " firings: %s kept firing", budget,
                   names->str);
}

void rewrite_module(Module *module, const RuleSet *rules, Diagnostics *diagnostics) {
  g_autoptr(Arena) arena = arena_new();
  Rewriter rewriter = {.arena = arena,
                       .module = module,
                       .rules = rules,
                       .evaluators = {evaluator_new(arena), evaluator_new(arena)},
                       .constants = constant_pool_new(arena),
                       .values = ARENA_NEW(arena, ValueId, rules->most_nodes),
                       .types = ARENA_NEW(arena, TypeId, rules->most_types),
                       .inputs = ARENA_NEW(arena, Bits, rules->most_nodes),
                       .shapes = ARENA_NEW(arena, const Shape *, rules->most_nodes),
                       .carries_pick = ARENA_NEW(arena, bool, rules->most_nodes)};
  uint64_t budget = (uint64_t)module->ops.count * FIRINGS_PER_OP + SPARE_FIRINGS;
  Driver driver = {&rewriter, budget, true, arena_pointer_array(arena)};
  pool_constants(&rewriter);
  // A change queues only its direct users, but a pattern may reach further down. Another sweep catches those.
  while (driver.changed) {
    driver.changed = false;
    sweep(&driver);
  }
  if (driver.budget == 0)
    warn_of_cycle(&driver, budget, diagnostics);
  g_free(rewriter.queue.at);
  g_free(rewriter.queued.at);
}
