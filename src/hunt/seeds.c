#include "hunt/seeds.h"

enum { MOST_OPS = 8, MOST_LANES = 16 };

typedef struct {
  const Module *module;
  Sketch sketch;
  ValueId values[MOST_NODES]; // of each node
  unsigned op_count;
} Cutter;

static Scalar scalar_of(const Type *type) {
  return type->width <= UINT16_MAX ? (Scalar){(uint16_t)type->element, (uint16_t)type->width} : (Scalar){0};
}

static uint8_t cut_value(Cutter *cutter, ValueId value);

static SketchNode cut_op(Cutter *cutter, const Op *op) {
  const Module *module = cutter->module;
  const OpDef *def = op_def(module, op);
  SketchNode node = {
      .kind = SKETCH_OP, .def = def, .flags = op->flags, .predicate = op->predicate, .result = ALL_RESULTS};
  cutter->op_count++;
  for (unsigned i = 0; i < def->result_count; i++) {
    const Type *type = value_type(module, op->first_result + (def->packed ? 0 : i));
    node.parameters[def->results[i]] = scalar_of(def->packed ? type_at(&module->types, type->members[i]) : type);
  }
  for (unsigned i = 0; i < def->operand_count; i++) {
    node.parameters[def->operands[i].type] = scalar_of(value_type(module, op_operand(module, op, i)));
    node.operands[i] = cut_value(cutter, op_operand(module, op, i));
  }
  return node;
}

static uint8_t cut_value(Cutter *cutter, ValueId value) {
  for (unsigned i = 0; i < cutter->sketch.count; i++)
    if (cutter->values[i] == value)
      return (uint8_t)i;
  const Op *op = value_op(cutter->module, value);
  Scalar type = scalar_of(value_type(cutter->module, value));
  SketchNode node = leaf_node(op->kind == OP_POISON ? SKETCH_POISON : SKETCH_ARGUMENT, type, 0);
  if (op->kind == OP_CONSTANT) {
    const Constant *constant = op_constant(cutter->module, op);
    node = leaf_node(SKETCH_CONSTANT, type, constant->lanes[0].word);
    node.bits[1] = constant->lanes[constant->lane_count > 1].word;
  } else if (op->kind == OP_COMPUTE && cutter->op_count < MOST_OPS) {
    node = cut_op(cutter, op);
    node.result = (uint8_t)(value - op->first_result);
  }
  uint8_t index = sketch_add(&cutter->sketch, node);
  cutter->values[index] = value;
  return index;
}

void cut_seeds(const Bench *bench, const Module *module, GArray *seeds) {
  for (OpId id = 1; id < module->ops.count; id++) {
    const Op *op = op_at(module, id);
    if (op->kind != OP_COMPUTE && op->kind != OP_PACKED)
      continue;
    const Shape *shape = value_type(module, op->first_result)->shape;
    Cutter cutter = {
        .module = module,
        .sketch = {.lanes = shape && shape->vector_lanes <= MOST_LANES ? (unsigned)shape->vector_lanes : 0}};
    cutter.sketch.root = sketch_add(&cutter.sketch, cut_op(&cutter, op));
    if (sketch_settle(bench, &cutter.sketch))
      g_array_append_val(seeds, cutter.sketch);
  }
}
