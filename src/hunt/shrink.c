#include "hunt/shrink.h"

#include "term/floats.h"

enum { MOST_STEPS = 48 };

// The smaller forms of one failure, the boldest first. Each is lower in one fixed order, so shrinking ends.
typedef struct {
  const Bench *bench;
  const Sketch *sketch;
  unsigned owner;
  GArray *trials;
} Forms;

typedef void Proposer(const Forms *forms, unsigned index);

static void offer(const Forms *forms, Sketch sketch) {
  if (sketch_settle(forms->bench, &sketch))
    g_array_append_vals(forms->trials, &(Trial){sketch, FATE_UNTRIED, forms->owner}, 1);
}

static void offer_node(const Forms *forms, unsigned index, SketchNode node) {
  Sketch sketch = *forms->sketch;
  sketch.nodes[index] = node;
  offer(forms, sketch);
}

// The plainest first. 1 comes before 0, so that a 0 that stays is known to matter.
static unsigned plain_values(Scalar type, uint64_t *values) {
  uint64_t mask = scalar_mask(type);
  const uint64_t integers[] = {1, 0, mask, 2 & mask, mask / 2 + 1, mask / 2};
  static const double FLOATS[] = {1, 0, -1, 2};
  memcpy(values, integers, sizeof integers);
  for (size_t i = 0; type.element & FLOAT_ELEMENTS && i < G_N_ELEMENTS(FLOATS); i++)
    float_from_double(element_sort(type.element), FLOATS[i], &values[i]);
  return type.element & FLOAT_ELEMENTS ? G_N_ELEMENTS(FLOATS) : G_N_ELEMENTS(integers);
}

static void return_earlier(const Forms *forms, unsigned index) {
  Sketch sketch = *forms->sketch;
  sketch.root = index;
  if (index < forms->sketch->root)
    offer(forms, sketch);
}

static void make_argument(const Forms *forms, unsigned index) {
  const SketchNode *node = &forms->sketch->nodes[index];
  if (node->kind != SKETCH_ARGUMENT)
    offer_node(forms, index, leaf_node(SKETCH_ARGUMENT, node_type(node), 0));
}

// An earlier value of the same type takes the op's place.
static void bypass(const Forms *forms, unsigned index) {
  const SketchNode *nodes = forms->sketch->nodes;
  for (unsigned i = index; nodes[index].kind == SKETCH_OP && i-- > 0;) {
    Sketch sketch = *forms->sketch;
    for (SketchNode *user = sketch.nodes + index; user < sketch.nodes + sketch.count; user++)
      for (unsigned slot = 0; slot < operand_count(user); slot++)
        user->operands[slot] = user->operands[slot] == index ? (uint8_t)i : user->operands[slot];
    if (index < sketch.root && scalars_equal(node_type(&nodes[i]), node_type(&nodes[index])))
      offer(forms, sketch);
  }
}

// A cast is skipped by giving its operand the type of its result.
static void skip_cast(const Forms *forms, unsigned index) {
  Sketch sketch = *forms->sketch;
  const SketchNode *cast = &forms->sketch->nodes[index];
  if (operand_count(cast) != 1)
    return;
  SketchNode operand = sketch.nodes[cast->operands[0]];
  if (operand.kind != SKETCH_OP)
    return;
  operand.parameters[operand.def->results[operand.result]] = node_type(cast);
  offer_node(forms, index, operand);
}

static void make_constant(const Forms *forms, unsigned index) {
  const SketchNode *node = &forms->sketch->nodes[index];
  uint64_t values[8] = {0}, folded = 0;
  if (node->kind == SKETCH_OP && node_fold(forms->bench, forms->sketch, node, &folded))
    offer_node(forms, index, leaf_node(SKETCH_CONSTANT, node_type(node), folded));
  for (unsigned i = 0, count = plain_values(node_type(node), values); node->kind != SKETCH_ARGUMENT && i < count; i++) {
    if (node->kind == SKETCH_CONSTANT && node->bits[0] == values[i] && node->bits[1] == values[i])
      return;
    offer_node(forms, index, leaf_node(SKETCH_CONSTANT, node_type(node), values[i]));
  }
}

// An operand that has other uses becomes an argument of its own.
static void unshare(const Forms *forms, unsigned index) {
  const SketchNode *nodes = forms->sketch->nodes;
  for (unsigned slot = 0; slot < operand_count(&nodes[index]); slot++) {
    unsigned uses = 0, operand = nodes[index].operands[slot];
    for (unsigned i = 0; i < forms->sketch->count; i++)
      for (unsigned j = 0; j < operand_count(&nodes[i]); j++)
        uses += nodes[i].operands[j] == operand;
    Sketch sketch = *forms->sketch;
    sketch.nodes[index].operands[slot] = sketch_add(&sketch, leaf_node(SKETCH_ARGUMENT, node_type(&nodes[operand]), 0));
    if (uses > 1)
      offer(forms, sketch);
  }
}

static void drop_options(const Forms *forms, unsigned index) {
  const SketchNode *node = &forms->sketch->nodes[index];
  SketchNode plainer = *node;
  plainer.flags = 0;
  if (node->flags & (node->flags - 1))
    offer_node(forms, index, plainer);
  for (unsigned flag = 1; flag <= node->flags; flag *= 2) {
    plainer.flags = (uint8_t)(node->flags & ~flag);
    if (node->flags & flag)
      offer_node(forms, index, plainer);
  }
  plainer = *node;
  plainer.predicate = 0;
  if (node->predicate)
    offer_node(forms, index, plainer);
}

static void make_scalar(const Forms *forms, unsigned index) {
  for (unsigned lane = 0; index == 0 && forms->sketch->lanes && lane < 2; lane++) {
    Sketch sketch = *forms->sketch;
    sketch.lanes = 0;
    for (unsigned i = 0; i < sketch.count; i++)
      sketch.nodes[i].bits[0] = sketch.nodes[i].bits[lane];
    offer(forms, sketch);
  }
}

static void make_type_plain(const Forms *forms, unsigned index) {
  static const Scalar PLAIN[] = {{ELEMENT_SIGNLESS, 8},  {ELEMENT_SIGNLESS, 16}, {ELEMENT_SIGNLESS, 32},
                                 {ELEMENT_SIGNLESS, 64}, {ELEMENT_F32, 32},      {ELEMENT_F64, 64}};
  Scalar type = node_type(&forms->sketch->nodes[index]);
  for (unsigned i = 0; i < index; i++)
    if (scalars_equal(node_type(&forms->sketch->nodes[i]), type))
      return;
  for (const Scalar *plain = PLAIN; plain < PLAIN + G_N_ELEMENTS(PLAIN) && !scalars_equal(*plain, type); plain++) {
    Sketch sketch = *forms->sketch;
    sketch_retype(&sketch, type, *plain);
    if (!(plain->element & FLOAT_ELEMENTS) == !(type.element & FLOAT_ELEMENTS))
      offer(forms, sketch);
  }
}

static void propose(const Forms *forms) {
  static Proposer *const PROPOSERS[] = {return_earlier, make_scalar,  make_argument,   bypass,       skip_cast,
                                        unshare,        drop_options, make_type_plain, make_constant};
  for (size_t i = 0; i < G_N_ELEMENTS(PROPOSERS); i++)
    for (unsigned index = 0; index < forms->sketch->count; index++)
      PROPOSERS[i](forms, index);
}

void shrink_failures(const Bench *bench, Runner runner, Trial *failures, size_t count) {
  g_autofree bool *has_shrunk = g_new(bool, count);
  memset(has_shrunk, true, count);
  runner.is_served = has_shrunk;
  runner.wanted = failures[0].fate;
  for (unsigned step = 0; step < MOST_STEPS; step++) {
    g_autoptr(GArray) trials = g_array_new(FALSE, FALSE, sizeof(Trial));
    for (unsigned i = 0; i < count; i++)
      if (has_shrunk[i])
        propose(&(Forms){bench, &failures[i].sketch, i, trials});
    memset(has_shrunk, false, count);
    run_trials(&runner, (void *)trials->data, trials->len);
    for (guint i = 0; i < trials->len; i++) {
      const Trial *trial = &g_array_index(trials, Trial, i);
      if (trial->fate == runner.wanted)
        failures[trial->owner].sketch = trial->sketch;
    }
  }
}
