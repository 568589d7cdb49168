// Guesses how the ops of the source in a window should choose.
#include "check/window.h"
#include "semantics/choices.h"
#include "term/hints.h"

void window_aim(Window *window, WireId source, WireId target) {
  g_hash_table_insert(window->aims, GUINT_TO_POINTER(source), GUINT_TO_POINTER(target));
}

// A lowering gives an op another name, and the same choices.
static bool is_alike(const Window *window, const Shown *source, const Shown *target, bool by_name) {
  const Wire *a = wire_at(window->graph, source->wire), *b = wire_at(window->graph, target->wire);
  return target->choices && target->wire < window->graph->target_end && wire_chooses(b) && a->sort == b->sort &&
         (by_name ? a->def == b->def && a->predicate == b->predicate
                  : op_meaning(a->def, a->predicate)->choice_count == op_meaning(b->def, b->predicate)->choice_count);
}

static void imitate(const Window *window, TermId *hint, const Shown *source, const Shown *target, bool swapped) {
  const Wire *wire = wire_at(window->graph, source->wire);
  const Meaning *meaning = op_meaning(wire->def, wire->predicate);
  for (unsigned i = 0; i < meaning->choice_count; i++)
    hint_pick(&window->question, hint, source->choices[i], target->choices[swapped ? mirrored_choice(meaning, i) : i]);
}

static const Shown *aim_of(const Window *window, const Shown *source) {
  WireId aim = wire_at(window->graph, source->wire)->image;
  aim = aim ? aim : GPOINTER_TO_UINT(g_hash_table_lookup(window->aims, GUINT_TO_POINTER(source->wire)));
  return window_find(window, aim);
}

// The last op of the target that is like `source` and not taken.
static const Shown *take_alike(const Window *window, const Shown *source, GPtrArray *untaken) {
  for (unsigned round = 0; round < 2; round++)
    for (guint i = untaken->len; i-- > 0;)
      if (is_alike(window, source, untaken->pdata[i], round == 0))
        return g_ptr_array_steal_index(untaken, i);
  return NULL;
}

// Each op chooses as one like it does, and wishes for the value that it should have.
static void add_hint(Window *window, bool swapped) {
  TermId *hint = question_add_hint(window->arena, &window->question);
  g_autoptr(GPtrArray) untaken = g_ptr_array_new();
  for (guint i = 0; i < window->shown->len; i++)
    if (wire_chooses(wire_at(window->graph, ((const Shown *)window->shown->pdata[i])->wire)))
      g_ptr_array_add(untaken, window->shown->pdata[i]);
  for (guint i = window->shown->len; i-- > 0;) {
    const Shown *source = window->shown->pdata[i];
    if (!window_picks(window, source))
      continue;
    const Wire *wire = wire_at(window->graph, source->wire);
    const Shown *aim = aim_of(window, source);
    const Shown *model = aim && is_alike(window, source, aim, false) ? aim : take_alike(window, source, untaken);
    if (model)
      imitate(window, hint, source, model, swapped);
    for (unsigned choice = 0;
         aim && (aim != model || swapped) && choice < op_meaning(wire->def, wire->predicate)->choice_count; choice++)
      hint_pick(&window->question, hint, source->choices[choice], aim->value.bits);
  }
}

// A pass may move a negation across the op that chooses.
static void add_offers(Question *question, TermId bits) {
  Sort sort = term_sort(question->pool, bits);
  if (sort_is_float(sort)) {
    TermId negated = term_binary(question->pool, TERM_BIT_XOR, bits, term_min(question->pool, sort));
    g_array_append_val(question->offers, negated);
  }
  g_array_append_val(question->offers, bits);
}

void window_add_hints(Window *window) {
  Question *question = &window->question;
  bool has_picks = false;
  question->hints = NULL;
  question->offers = arena_array(window->arena, sizeof(TermId));
  for (guint i = 0; i < window->shown->len; i++) {
    const Shown *shown = window->shown->pdata[i];
    has_picks |= window_picks(window, shown);
    if (shown->wire < window->graph->target_end)
      add_offers(question, shown->value.bits);
  }
  if (has_picks) {
    add_hint(window, false);
    add_hint(window, true);
  }
}
