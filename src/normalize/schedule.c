#include "normalize/schedule.h"

// On the stack: all that the op needs has been taken, so it comes next.
static const uint32_t READY = 1U << 31;

typedef struct {
  const Survey *survey;
  Ordering *ordering;
  TABLE_OF(uint32_t) stack;
  OpId *taken;     // in order
  uint32_t *ranks; // by op: one more than its index in `taken`, or 0
  uint32_t count;
  // Lists of the ops that must come before an output, though only later ones need them.
  OpId *first_due, *next_due;
} Scheduler;

static void push(Scheduler *scheduler, uint32_t entry) { TABLE_APPEND(scheduler->stack, entry); }

// Pushes what an op needs, so that the first need is on top: what is due, its operands, and the outputs inside it.
static void push_needs(Scheduler *scheduler, OpId id) {
  const Survey *survey = scheduler->survey;
  const Module *module = survey->module;
  const Op *op = op_at(module, id);
  uint32_t first = scheduler->stack.count;
  for (OpId due = scheduler->first_due[id]; due; due = scheduler->next_due[due])
    push(scheduler, due);
  break_tie(scheduler->ordering, id, scheduler->ranks);
  for (uint32_t i = 0; i < op->operand_count; i++)
    if (!is_output(survey, operand_producer(module, op, i)))
      push(scheduler, operand_producer(module, op, i));
  for (BlockId block = survey->ops[id].first_inner; block; block = survey->blocks[block].next)
    for (OpId inner = module->blocks.at[block].first; inner; inner = survey->ops[inner].next_output)
      if (is_output(survey, inner))
        push(scheduler, inner);
  for (uint32_t *low = scheduler->stack.at + first, *high = scheduler->stack.at + scheduler->stack.count; low < --high;
       low++) {
    uint32_t entry = *low;
    *low = *high;
    *high = entry;
  }
}

// Depth first, from op 0, which holds the whole module and is taken last.
static void take_in_order_of_need(Scheduler *scheduler) {
  scheduler->count = 0;
  memset(scheduler->ranks, 0, scheduler->survey->module->ops.count * sizeof *scheduler->ranks);
  for (push(scheduler, 0); scheduler->stack.count > 0;) {
    uint32_t entry = scheduler->stack.at[--scheduler->stack.count];
    OpId id = entry & ~READY;
    if (entry & READY) {
      scheduler->taken[scheduler->count] = id;
      scheduler->ranks[id] = ++scheduler->count;
    } else if (!scheduler->ranks[id]) {
      push(scheduler, id | READY);
      push_needs(scheduler, id);
    }
  }
}

// The output that the op must not pass: the next one for a read, and otherwise its block's terminator. It may be 0.
static OpId deadline(const Survey *survey, OpId id) {
  const OpFacts *facts = &survey->ops[id];
  OpId last = survey->module->blocks.at[facts->block].last;
  return facts->mobility == MOVES_BETWEEN_OUTPUTS ? facts->next_output : is_output(survey, last) ? last : 0;
}

// The ops that came too late keep the order in which they were needed. False if there are none.
static bool list_due_ops(Scheduler *scheduler) {
  bool found = false;
  for (uint32_t i = scheduler->count; i-- > 0;) {
    OpId id = scheduler->taken[i], output = deadline(scheduler->survey, id);
    if (!is_output(scheduler->survey, id) && scheduler->ranks[id] > scheduler->ranks[output]) {
      scheduler->next_due[id] = scheduler->first_due[output];
      scheduler->first_due[output] = id;
      found = true;
    }
  }
  return found;
}

void schedule_ops(const Survey *survey, Ordering *ordering) {
  Module *module = survey->module;
  Scheduler scheduler = {.survey = survey,
                         .ordering = ordering,
                         .taken = ARENA_NEW(survey->arena, OpId, module->ops.count),
                         .ranks = ARENA_NEW(survey->arena, uint32_t, module->ops.count),
                         .first_due = ARENA_NEW(survey->arena, OpId, module->ops.count),
                         .next_due = ARENA_NEW(survey->arena, OpId, module->ops.count)};
  take_in_order_of_need(&scheduler);
  if (list_due_ops(&scheduler))
    take_in_order_of_need(&scheduler);
  g_free(scheduler.stack.at);
  for (const OpId *id = scheduler.taken; *id; id++) {
    op_unlink(module, *id);
    op_insert(module, *id, survey->ops[*id].block, 0);
  }
}
