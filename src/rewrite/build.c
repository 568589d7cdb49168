// Builds a rule's target. A rule is proved for scalars and lifts lane by lane, so each value of the target is either
// shaped like the root or a scalar, which stands for the same value in every lane. Constants take either form.
#include "rewrite/rewriter.h"

typedef struct {
  Rewriter *rewriter;
  const LinkedRule *linked;
  const TableNode *nodes;
  OpId root;
  const OpDef *root_def;
  const Shape *shape; // the root's
} Builder;

static const Shape *shape_of(const Module *module, ValueId value) {
  return type_at(&module->types, result_type(module, value, 0))->shape;
}

static Concrete computed(const Builder *builder, const TableNode *node, bool narrow) {
  const Bits *terms = builder->rewriter->terms[narrow];
  return (Concrete){terms[node->bits], terms[node->poison].word};
}

static const OpDef *maker_for(const Builder *builder, const TableNode *node, const Shape *shape) {
  return constant_maker(builder->rewriter, builder->root_def, computed(builder, node, false).poison,
                        builder->rewriter->types[node->type], shape);
}

static bool can_compute(const Builder *builder, const TableNode *node) {
  const Rewriter *rewriter = builder->rewriter;
  const Type *type = type_at(&rewriter->module->types, rewriter->types[node->type]);
  return !rewriter->terms[0][node->ub].word && !rewriter->terms[1][node->ub].word &&
         agree_at_both_widths(computed(builder, node, false), computed(builder, node, true), type);
}

// The shape in which an op takes an operand.
static const Shape *operand_shape(const Builder *builder, unsigned index, unsigned operand) {
  const TableNode *node = &builder->nodes[index];
  bool broadcast = builder->linked->ops[node->op]->operands[operand].broadcast;
  return builder->rewriter->shapes[broadcast ? node->operands[operand] : index];
}

static bool can_supply(const Builder *builder, unsigned index, const Shape *shape) {
  const TableNode *node = &builder->nodes[index];
  return node->kind == BUILD_CONSTANT ? maker_for(builder, node, shape) != NULL
                                      : builder->rewriter->shapes[index] == shape;
}

static bool can_build_op(const Builder *builder, unsigned index) {
  const TableNode *node = &builder->nodes[index];
  const OpDef *def = builder->linked->ops[node->op];
  const Shape **shapes = builder->rewriter->shapes;
  if (def->packed) // the rule does not say how its struct is laid out
    return false;
  for (unsigned i = 0; i < def->operand_count; i++)
    shapes[index] = shapes[node->operands[i]] ? builder->shape : shapes[index];
  for (unsigned i = 0; i < def->operand_count; i++)
    if (!can_supply(builder, node->operands[i], operand_shape(builder, index, i)))
      return false;
  for (unsigned i = 0; shapes[index] && i < def->type_count; i++)
    if (!family_accepts_lanes(def->types[i].family, builder->shape->vector_lanes))
      return false;
  // MLIR checks that a cast keeps its dimensions, and refuses one where it cannot.
  if (shapes[index] && builder->shape->is_unranked && def->syntax == SYNTAX_CAST)
    return false;
  // A dynamic shape may have no lanes. Then the source has no UB to excuse that of a scalar op.
  return shapes[index] == builder->shape || !op_may_have_ub(def);
}

// Works out each node's shape, and whether it can be made.
static bool plan(const Builder *builder) {
  Rewriter *rewriter = builder->rewriter;
  const TableRule *rule = builder->linked->rule;
  for (unsigned i = 0; i < rule->node_count; i++) {
    const TableNode *node = &builder->nodes[i];
    if (node->kind == MATCH_RESULT || node->kind == BUILD_RESULT)
      rewriter->shapes[i] = rewriter->shapes[node->operands[0]];
    else
      rewriter->shapes[i] = node->kind < BUILD_CONSTANT ? shape_of(rewriter->module, rewriter->values[i]) : NULL;
    if ((node->kind == BUILD_CONSTANT && !can_compute(builder, node)) ||
        (node->kind == BUILD_OP && !can_build_op(builder, i)))
      return false;
  }
  for (unsigned i = 0; i < builder->root_def->result_count; i++)
    if (rule->targets[i] != UNUSED_RESULT && !can_supply(builder, rule->targets[i], builder->shape))
      return false;
  return true;
}

static TypeId type_of(const Builder *builder, unsigned index, const Shape *shape) {
  return shaped_type(&builder->rewriter->module->types, shape, builder->rewriter->types[builder->nodes[index].type]);
}

static ValueId supply(const Builder *builder, unsigned index, const Shape *shape) {
  const TableNode *node = &builder->nodes[index];
  const ValueId *values = builder->rewriter->values;
  if (node->kind == MATCH_RESULT || node->kind == BUILD_RESULT)
    return values[node->operands[0]] + node->result;
  if (node->kind != BUILD_CONSTANT)
    return values[index];
  Concrete value = computed(builder, node, false);
  return make_constant(builder->rewriter, builder->root, maker_for(builder, node, shape),
                       (Folded){value.poison, {1, &value.bits}}, type_of(builder, index, shape));
}

static void build_op(const Builder *builder, unsigned index) {
  Rewriter *rewriter = builder->rewriter;
  const TableNode *node = &builder->nodes[index];
  const OpDef *def = builder->linked->ops[node->op];
  ValueId operands[MAX_OPERANDS];
  TypeId types[MAX_RESULTS];
  for (unsigned i = 0; i < def->operand_count; i++)
    operands[i] = supply(builder, node->operands[i], operand_shape(builder, index, i));
  for (unsigned i = 0; i < def->result_count; i++)
    types[i] = type_of(builder, result_node(def, index, i), rewriter->shapes[index]);
  Op op = op_of_node(def, node);
  if (node->keeps_flags)
    op.flags |= op_at(rewriter->module, builder->root)->flags;
  OpId id = create_op(rewriter, builder->root, op, operands, types);
  rewriter->values[index] = op_at(rewriter->module, id)->first_result;
}

bool build_target(Rewriter *rewriter, const LinkedRule *linked, OpId root) {
  const TableRule *rule = linked->rule;
  const Op *op = op_at(rewriter->module, root);
  Builder builder = {rewriter,
                     linked,
                     rule->nodes,
                     root,
                     linked->ops[rule->nodes[rule->root].op],
                     shape_of(rewriter->module, op->first_result)};
  if (!plan(&builder))
    return false;
  for (unsigned i = 0; i < rule->node_count; i++)
    if (rule->nodes[i].kind == BUILD_OP)
      build_op(&builder, i);
  ValueId values[MAX_RESULTS] = {0};
  for (unsigned i = 0; i < builder.root_def->result_count; i++)
    if (rule->targets[i] != UNUSED_RESULT)
      values[i] = supply(&builder, rule->targets[i], builder.shape);
  replace_results(rewriter, rule, root, values);
  return true;
}
