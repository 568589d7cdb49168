// Each op gets a colour: a hash of how it is computed. While the operands of some op have one colour, each is mixed
// with a hash of how it is used. A collision could cost a normal form, and never the meaning.
#include "normalize/operands.h"

#include "normalize/labels.h"

// Telling all graphs apart is as hard as graph isomorphism. These bounds keep the time linear.
enum { REFINEMENTS = 4, LOOKAHEAD = 256 };

// Height and leaf come before the colour, since a small edit seldom changes them, and so leaves a small diff.
typedef struct {
  uint64_t colour;
  uint64_t leaf;   // the argument or output to which its first operands lead
  uint32_t height; // above arguments and outputs
  bool is_tied;
} Node;

struct Ordering {
  const Survey *survey;
  Module *module;
  Labels labels;
  Node *nodes;
  uint64_t *arguments; // by ValueId: the place of each block argument
  uint32_t *nesting;   // by BlockId: how deep its function lies, which must not bear on its form
  uint32_t ties;
};

// Of the blocks whose values an op can see, no two are equally deep.
static uint64_t place_in(const Ordering *ordering, BlockId block, uint32_t index) {
  return (uint64_t)(ordering->survey->tree[block].depth - ordering->nesting[block]) << 32 | index;
}

static uint64_t place_of(const Ordering *ordering, OpId id) {
  const Survey *survey = ordering->survey;
  return place_in(ordering, survey->ops[id].block, 1U << 31 | survey->ops[id].ordinal);
}

// Arguments and outputs go by their places.
static Node node_of(const Ordering *ordering, ValueId value) {
  OpId id = ordering->module->values.at[value].op;
  uint64_t place = id ? place_of(ordering, id) : ordering->arguments[value];
  Node node = is_output(ordering->survey, id) ? (Node){.colour = place, .leaf = place} : ordering->nodes[id];
  node.colour = mix(node.colour, id ? value - op_at(ordering->module, id)->first_result : 0);
  return node;
}

static int compare_words(uint64_t a, uint64_t b) { return (a > b) - (a < b); }

static int compare_values(const Ordering *ordering, ValueId left, ValueId right) {
  const Module *module = ordering->module;
  const Op *first = value_op(module, left), *second = value_op(module, right);
  Node a = node_of(ordering, left), b = node_of(ordering, right);
  int order = compare_words(first->kind == OP_CONSTANT, second->kind == OP_CONSTANT);
  order = order ? order : compare_words(b.height, a.height);
  if (!order && a.height > 0)
    order = strcmp(module->names->pdata[first->name], module->names->pdata[second->name]);
  order = order ? order : compare_words(a.leaf, b.leaf);
  if (!order && first->result_count > 0)
    order = compare_words(left - first->first_result, right - second->first_result);
  return order ? order : compare_words(a.colour, b.colour);
}

static void settle(Ordering *ordering, OpId id, int order) {
  Module *module = ordering->module;
  const Op *op = op_at(module, id);
  ValueId left = op_operand(module, op, 0), right = op_operand(module, op, 1);
  if (order > 0) {
    use_set_value(module, op->first_operand, right);
    use_set_value(module, op->first_operand + 1, left);
  }
  ordering->nodes[id].is_tied = order == 0 && left != right;
  ordering->ties += ordering->nodes[id].is_tied;
}

// Mixes into the op's colour those of its operands. An output inside a pure op hands its colour on to that op.
static void colour_op(Ordering *ordering, OpId id) {
  const Survey *survey = ordering->survey;
  const Module *module = ordering->module;
  const Op *op = op_at(module, id);
  Node *node = &ordering->nodes[id];
  if (node->is_tied)
    settle(ordering, id, compare_values(ordering, op_operand(module, op, 0), op_operand(module, op, 1)));
  node->height = 1;
  for (uint32_t i = 0; i < op->operand_count; i++) {
    Node operand = node_of(ordering, op_operand(module, op, i));
    node->colour = mix(node->colour, operand.colour);
    node->height = MAX(node->height, operand.height + 1);
    node->leaf = i == 0 ? operand.leaf : node->leaf;
  }
  OpId owner = survey->blocks[op->block].owner;
  if (is_output(survey, id) && !is_output(survey, owner))
    ordering->nodes[owner].colour = mix(ordering->nodes[owner].colour, node->colour);
}

static void colour_ops(Ordering *ordering) {
  ordering->ties = 0;
  for (uint32_t i = 0; i < ordering->survey->count; i++)
    colour_op(ordering, ordering->survey->order[i]);
}

// An op is known by its users, and an output by its place and the op around it. A function stands alone, so that the
// others do not bear on its form.
static void mix_in_uses(Ordering *ordering) {
  const Survey *survey = ordering->survey;
  const Module *module = ordering->module;
  g_autofree uint64_t *uses = g_new0(uint64_t, module->ops.count);
  g_autofree uint64_t *blocks = g_new0(uint64_t, module->blocks.count);
  for (uint32_t i = survey->count; i-- > 0;) {
    OpId id = survey->order[i];
    const Op *op = op_at(module, id);
    Node *node = &ordering->nodes[id];
    Span location = op_detail(module, op)->location;
    uint64_t known = is_output(survey, id) ? mix(blocks[op->block], place_of(ordering, id)) : uses[id];
    node->colour = mix(mix(node->colour, known), hash_text(location.start, location.length));
    for (uint32_t j = 0; j < op->operand_count; j++) {
      OpId producer = operand_producer(module, op, j);
      uint32_t result = producer ? op_operand(module, op, j) - op_at(module, producer)->first_result : 0;
      uses[producer] += mix(mix(node->colour, node->is_tied ? 0 : j), result);
    }
    for (BlockId block = survey->ops[id].first_inner, index = 0; block; block = survey->blocks[block].next)
      blocks[block] = mix(survey->blocks[block].in_function ? 0 : node->colour, index++);
  }
}

static void start_node(Ordering *ordering, OpId id) {
  const Survey *survey = ordering->survey;
  const Op *op = op_at(ordering->module, id);
  Node *node = &ordering->nodes[id];
  node->is_tied = operands_commute(survey, op);
  node->colour = is_output(survey, id) ? 0 : hash_label(&ordering->labels, op);
  if (survey->ops[id].mobility == MOVES_BETWEEN_OUTPUTS)
    node->colour = mix(node->colour, place_of(ordering, id));
}

static uint32_t *find_nesting(const Survey *survey) {
  const Module *module = survey->module;
  uint32_t *nesting = ARENA_NEW(survey->arena, uint32_t, module->blocks.count);
  uint32_t top = survey->tree[module->regions.at[module->top].first].depth;
  for (uint32_t i = 0; i < survey->count; i++) {
    BlockId outer = op_at(module, survey->order[i])->block;
    for (BlockId block = survey->ops[survey->order[i]].first_inner; block; block = survey->blocks[block].next)
      nesting[block] = survey->blocks[block].in_function ? survey->tree[outer].depth - top : nesting[outer];
  }
  return nesting;
}

Ordering *order_operands_by_structure(const Survey *survey) {
  Module *module = survey->module;
  Ordering *ordering = ARENA_NEW(survey->arena, Ordering, 1);
  *ordering = (Ordering){.survey = survey,
                         .module = module,
                         .labels = labels_new(survey->arena, module),
                         .nodes = ARENA_NEW(survey->arena, Node, module->ops.count),
                         .arguments = ARENA_NEW(survey->arena, uint64_t, module->values.count),
                         .nesting = find_nesting(survey)};
  for (BlockId block = 1; block < module->blocks.count; block++)
    for (uint32_t i = 0; i < module->blocks.at[block].argument_count; i++)
      ordering->arguments[module->blocks.at[block].first_argument + i] = place_in(ordering, block, i);
  for (uint32_t i = 0; i < survey->count; i++)
    start_node(ordering, survey->order[i]);
  colour_ops(ordering);
  for (unsigned round = 0; round < REFINEMENTS && ordering->ties > 0; round++) {
    mix_in_uses(ordering);
    colour_ops(ordering);
  }
  return ordering;
}

// A hash of how an op stands to the scheduled ones, from at most `budget` ops below it.
static uint64_t look_ahead(const Ordering *ordering, OpId id, const uint32_t *ranks, uint32_t budget) {
  if (ranks[id] || is_output(ordering->survey, id))
    return ranks[id];
  const Op *op = op_at(ordering->module, id);
  uint32_t open = 0;
  for (uint32_t i = 0; i < op->operand_count; i++) {
    OpId producer = operand_producer(ordering->module, op, i);
    open += producer && !ranks[producer];
  }
  uint64_t sum = 0;
  for (uint32_t i = 0; budget > 0 && i < op->operand_count; i++)
    sum += mix(look_ahead(ordering, operand_producer(ordering->module, op, i), ranks, (budget - 1) / MAX(open, 1)),
               ordering->nodes[id].is_tied ? 0 : i);
  return mix(sum, 0) | UINT64_C(1) << 32;
}

static bool have_same_operands(const Module *module, const Op *a, const Op *b) {
  for (uint32_t i = 0; a->operand_count == b->operand_count && i < a->operand_count; i++)
    if (op_operand(module, a, i) != op_operand(module, b, i))
      return false;
  return a->operand_count == b->operand_count;
}

// Most ties are between plain copies, below which there is no difference to look for.
void break_tie(Ordering *ordering, OpId id, const uint32_t *ranks) {
  if (!ordering->nodes[id].is_tied)
    return;
  const Op *op = op_at(ordering->module, id);
  const Module *module = ordering->module;
  OpId left = operand_producer(module, op, 0), right = operand_producer(module, op, 1);
  uint32_t budget = have_same_operands(module, op_at(module, left), op_at(module, right)) ? 0 : LOOKAHEAD;
  settle(ordering, id,
         compare_words(look_ahead(ordering, left, ranks, budget), look_ahead(ordering, right, ranks, budget)));
  ordering->nodes[id].is_tied = false;
}
