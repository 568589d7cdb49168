// The choices of a rule's ops: which of them a proof may pick, and how it should first try to.
#include "semantics/choices.h"
#include "rule/reader.h"
#include "term/hints.h"

bool *pickable_nodes(Arena *arena, const Pattern *pattern) {
  bool *pickable = pattern_target_nodes(arena, pattern), *seen = pickable;
  for (NodeId id = pattern->node_count; id-- > 0;) {
    const Node *node = &pattern->nodes[id];
    for (unsigned i = 0; seen[id] && node->kind != NODE_WIDTH && i < node->operand_count; i++)
      seen[node->operands[i]] = true;
    pickable[id] = !seen[id] && node->matched && node->kind == NODE_OP;
  }
  return pickable;
}

static const Meaning *meaning_of(const Node *node) { return op_meaning(node->op, node->predicate); }

// Has `source` choose as `target` does, perhaps with its first two operands the other way round.
static void imitate(const Case *lowered, TermId *hint, NodeId source, NodeId target, bool swapped) {
  const Meaning *meaning = meaning_of(&lowered->pattern->nodes[source]);
  for (unsigned i = 0; i < meaning->choice_count; i++)
    hint_pick(&lowered->question, hint, lowered->terms[source].choices[i],
              lowered->terms[target].choices[swapped ? mirrored_choice(meaning, i) : i]);
}

// Pairs the ops of the source with those of their name in the target, from the root down.
static void hint_twins(Arena *arena, Case *lowered, bool swapped) {
  const Pattern *pattern = lowered->pattern;
  bool *taken = ARENA_NEW(arena, bool, pattern->node_count);
  TermId *hint = NULL;
  for (NodeId source = pattern->node_count; source-- > 0;) {
    const Node *node = &pattern->nodes[source];
    for (NodeId target = pattern->node_count; lowered->terms[source].is_picked && target-- > 0;) {
      const Node *twin = &pattern->nodes[target];
      if (twin->op != node->op || twin->predicate != node->predicate || twin->matched || twin->constant ||
          taken[target])
        continue;
      hint = hint ? hint : question_add_hint(arena, &lowered->question);
      imitate(lowered, hint, source, target, swapped);
      taken[target] = true;
      break;
    }
  }
}

// Below a negation, an op should wish for the target's result with the other sign.
static void hint_other_sign(Arena *arena, Case *lowered) {
  const Pattern *pattern = lowered->pattern;
  const Node *root = &pattern->nodes[pattern->root];
  const NodeTerms *inner = &lowered->terms[root->operands[0]];
  TermPool *pool = lowered->question.pool;
  if (root->operand_count != 1 || !inner->is_picked || pattern->targets[0] == NO_NODE)
    return;
  TermId result = lowered->terms[pattern->targets[0]].value.bits;
  Sort sort = term_sort(pool, result);
  if (!sort_is_float(sort) || term_sort(pool, inner->value.bits) != sort ||
      op_live_choices(root->op, root->predicate, 0) ||
      !op_live_choices(pattern->nodes[root->operands[0]].op, pattern->nodes[root->operands[0]].predicate, 0))
    return;
  TermId *hint = question_add_hint(arena, &lowered->question);
  for (unsigned i = 0; i < MAX_CHOICES; i++)
    hint_pick(&lowered->question, hint, inner->choices[i],
              term_binary(pool, TERM_BIT_XOR, result, term_min(pool, sort)));
}

void add_hints(Arena *arena, Case *lowered) {
  const Pattern *pattern = lowered->pattern;
  Question *question = &lowered->question;
  bool has_picks = false;
  question->offers = arena_array(arena, sizeof(TermId));
  for (NodeId id = 0; id < pattern->node_count; id++) {
    has_picks |= lowered->terms[id].is_picked;
    if (!pattern->nodes[id].matched || pattern->nodes[id].kind == NODE_VALUE ||
        pattern->nodes[id].kind == NODE_CONSTANT)
      g_array_append_val(question->offers, lowered->terms[id].value.bits);
  }
  if (!has_picks)
    return;
  TermId *hint = question_add_hint(arena, question);
  for (unsigned i = 0; pattern->targets[0] != NO_NODE && i < MAX_CHOICES; i++)
    hint_pick(question, hint, lowered->terms[pattern->root].choices[i], lowered->terms[pattern->targets[0]].value.bits);
  hint_twins(arena, lowered, false);
  hint_twins(arena, lowered, true);
  hint_other_sign(arena, lowered);
}
