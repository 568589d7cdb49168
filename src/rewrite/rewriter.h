// The state of one run of the rewriter. Private to rewrite/.
// Emitted C++ matches, guards and builds in the same way, so a change to those belongs in src/emit/cpp too.
#pragma once

#include "rewrite/rewrite.h"
#include "semantics/apply.h"

// A constant or poison that is to become an op.
typedef struct {
  bool poison;
  Constant constant;
} Folded;

typedef TABLE_OF(OpId) OpList;

// An open-addressed hash set of ops. Its size is a power of two.
typedef struct {
  OpId *slots;
  uint32_t count, size;
} ConstantPool;

typedef struct {
  Arena *arena;
  Module *module;
  const RuleSet *rules;
  Evaluator *evaluators[2]; // for a 64-bit index, and for a 32-bit one
  ConstantPool constants;   // the constant ops of each block, by value
  OpId *preambles;          // for each block, the last of the unknown ops that it starts with, or 0
  RewriteLog *log;          // may be NULL

  OpList stack;          // the ops to visit, the next one last
  TABLE_OF(bool) queued; // for each op
  bool missed_users;     // an op has changed after its users had their turn, and a pattern may reach further than them
  bool waits_for_uses;   // a rule was turned down only because a value has other uses
  uint32_t moved_uses;   // by the last replacement

  // The match that is being tried, with one entry for each node or type of the rule.
  ValueId *values;
  TypeId *types;
  Bits *inputs;
  const Bits *terms[2]; // the rule's terms by each evaluator; the same where `index` plays no part
  const Shape **shapes;
  bool *carries_pick;
} Rewriter;

// The type of an op's result, counted from its first. The results of a packed op are the members of its struct.
static inline TypeId result_type(const Module *module, ValueId first, unsigned result) {
  return value_op(module, first)->kind == OP_PACKED ? value_type(module, first)->members[result]
                                                    : module->values.at[first + result].type;
}

// driver.c
// It merges the module's equal constants. It lives in the arena.
Rewriter *rewriter_new(Arena *arena, Module *module, const RuleSet *rules);
// NULL at a fixed point. If the budget of firings runs out, the TableRules that kept firing.
GPtrArray *rewrite_within(Rewriter *rewriter, uint64_t budget);

// dispatch.c: the rules that may match at an op, in the order in which to try them, and then NULL.
const LinkedRule *const *candidate_rules(const Rewriter *rewriter, const Op *op);

// An op for a MATCH_OP or a BUILD_OP, with the flags that the node names.
static inline Op op_of_node(const OpDef *def, const TableNode *node) {
  return (Op){.name = def->id,
              .operand_count = def->operand_count,
              .result_count = def->result_count,
              .kind = OP_COMPUTE,
              .flags = node->flags,
              .predicate = node->predicate};
}

// The node of a result of the op at `index`.
static inline unsigned result_node(const OpDef *def, unsigned index, unsigned result) {
  return def->result_count == 1 ? index : index + 1 + result;
}

// changes.c: every change goes through these, which queue the ops that it may affect.
void enqueue(Rewriter *rewriter, OpId op);
// The new op goes before `root` and takes its location.
OpId create_op(Rewriter *rewriter, OpId root, Op op, const ValueId *operands, const TypeId *result_types);
// `values` has one for each result; 0 will do for one that is unused.
void replace_op(Rewriter *rewriter, OpId id, const ValueId *values);
// The same for an op with a meaning, with a value for each result of that. A packed op becomes a struct of them.
// It is the work of `rule`, or of the constant folder if that is NULL.
void replace_results(Rewriter *rewriter, const TableRule *rule, OpId id, const ValueId *values);
// False for a packed op whose dialect has no op that builds a struct.
bool can_replace_results(const Rewriter *rewriter, const Op *op);
void erase_op(Rewriter *rewriter, OpId id);

// constants.c
// Merges the equal constants of each block, and finds where new ones go.
void pool_constants(Rewriter *rewriter);
// The op that makes constants (or poison) of this type in the dialect of `user`; NULL if none can be made.
const OpDef *constant_maker(const Rewriter *rewriter, const OpDef *user, bool poison, TypeId scalar,
                            const Shape *shape);
ValueId make_constant(Rewriter *rewriter, OpId root, const OpDef *maker, Folded folded, TypeId type);
// Joins a lane's results at a 64-bit and at a 32-bit index. False unless one constant is right for both.
bool agree_at_both_widths(Concrete wide, Concrete narrow, const Type *type);
// A constant's bits as a target with this width of `index` sees them.
static inline Bits bits_at_index_width(Bits bits, const Type *type, uint32_t index_width) {
  return type->element == ELEMENT_INDEX ? bits_of(bits.word & word_mask(index_width)) : bits;
}
static inline uint32_t width_at_index_width(const Type *type, uint32_t index_width) {
  return (uint32_t)type_sort(type, index_width);
}

// What the constant folder makes of an op.
typedef enum { FOLD_DECLINED, FOLD_DONE, FOLD_HAS_UB } FoldEnd;

// fold.c: replaces an op whose operands are all constants.
FoldEnd fold_op(Rewriter *rewriter, OpId id);

// match.c
// Replaces `root` if the rule matches there and may fire.
bool try_rule(Rewriter *rewriter, const LinkedRule *linked, OpId root);
// Tries the rules in their order. NULL if none fires.
const TableRule *fire_first_rule(Rewriter *rewriter, OpId root);

// guard.c: whether the types and constants of a match lie inside what was proved. Sets `types` and `terms`.
bool match_is_covered(Rewriter *rewriter, const TableRule *rule);

// private.c: whether no op outside the match can see a choice that the proof has picked.
bool picks_are_private(Rewriter *rewriter, const LinkedRule *linked);

// build.c: replaces the root of a covered match, unless its target cannot be written at these shapes.
bool build_target(Rewriter *rewriter, const LinkedRule *linked, OpId root);
