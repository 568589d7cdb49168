#include "check/window.h"

enum { MOST_OPENED = 64 };

Window *window_new(Arena *arena, Graph *graph, Reach reach) {
  Window *window = ARENA_NEW(arena, Window, 1);
  *window = (Window){.arena = arena,
                     .graph = graph,
                     .reach = reach,
                     .question = {.pool = term_pool_new(arena),
                                  .inputs = arena_array(arena, sizeof(Input)),
                                  .legal = TRUE_TERM,
                                  .condition = TRUE_TERM,
                                  .applies = TRUE_TERM},
                     .shown = arena_pointer_array(arena),
                     .by_wire = arena_pointer_table(arena),
                     .opened = arena_pointer_table(arena),
                     .sighted = arena_pointer_table(arena),
                     .choices = arena_pointer_table(arena),
                     .aims = arena_pointer_table(arena)};
  return window;
}

typedef struct {
  WireId wire;
  Depth depth;
  bool has_run;
} Opening;

// Steps past a wire that both sides agree on. False if the depth is used up.
static bool descend(const Graph *graph, Opening *opening) {
  const Wire *wire = wire_at(graph, opening->wire);
  if (opening->wire >= graph->target_end && wire->image && !wire_is_leaf(wire) && opening->depth.source > 0) {
    opening->depth.source--;
    return true;
  }
  if (opening->wire >= graph->target_end && wire->image) {
    *opening = (Opening){wire->image, {0, opening->depth.target}, false};
    wire = wire_at(graph, opening->wire);
  }
  if (opening->wire >= graph->target_end || !wire_is_taken(wire))
    return true;
  return opening->depth.target-- > 0;
}

void window_open(Window *window, WireId root, Depth depth, GArray *run) {
  g_autoptr(GArray) queue = g_array_new(FALSE, FALSE, sizeof(Opening));
  g_array_append_vals(queue, (Opening[]){{root, depth, true}}, 1);
  for (guint next = 0, opened = 0; next < queue->len && opened < MOST_OPENED; next++) {
    Opening opening = g_array_index(queue, Opening, next);
    bool descends = descend(window->graph, &opening);
    const Wire *wire = wire_at(window->graph, opening.wire);
    if (!wire_is_known(wire))
      g_hash_table_add(window->sighted, GUINT_TO_POINTER(opening.wire));
    if (!descends || wire_is_leaf(wire) || !g_hash_table_add(window->opened, GUINT_TO_POINTER(opening.wire)))
      continue;
    opened++;
    if (run && opening.has_run && wire->kind == WIRE_OP)
      g_array_append_val(run, opening.wire);
    for (size_t i = 0; i < MAX_OPERANDS && wire->operands[i]; i++)
      g_array_append_vals(
          queue, (Opening[]){{wire->operands[i], opening.depth, opening.has_run && wire->kind != WIRE_MUX}}, 1);
  }
}

const Shown *window_find(const Window *window, WireId wire) {
  return g_hash_table_lookup(window->by_wire, GUINT_TO_POINTER(wire));
}

static bool is_spelt_out(const Window *window, WireId id) {
  const Wire *wire = wire_at(window->graph, id);
  if (wire_is_leaf(wire))
    return false;
  if (window->reach == REACH_EXACT || wire->kind == WIRE_UB || wire->kind == WIRE_IS_POISON)
    return true;
  return window->reach == REACH_WHOLE ? !wire->image : g_hash_table_contains(window->opened, GUINT_TO_POINTER(id));
}

bool window_picks(const Window *window, const Shown *shown) {
  return shown->choices && wire_chooses(wire_at(window->graph, shown->wire)) &&
         (window->reach == REACH_EXACT ? shown->wire >= window->graph->target_end : shown->wire == window->picker);
}

static void show_input(Window *window, const Wire *wire, Shown *shown) {
  Question *question = &window->question;
  const char *name = arena_printf(window->arena, "w%u", shown->wire);
  bool is_fresh = wire->kind != WIRE_ARGUMENT;
  shown->is_input = true;
  shown->input = question->inputs->len;
  shown->value.bits = question_add_input(question, (Input){INPUT_BITS, wire->sort, name, is_fresh});
  if (!wire->is_defined)
    shown->value.poison = question_add_input(
        question, (Input){INPUT_POISON, SORT_BOOL, arena_printf(window->arena, "%s.poison", name), is_fresh});
}

// The results of one op share its choices.
static const TermId *choices_of(Window *window, const Wire *wire, Shown *shown) {
  const Meaning *meaning = op_meaning(wire->def, wire->predicate);
  TermId *choices = wire->identity ? g_hash_table_lookup(window->choices, GUINT_TO_POINTER(wire->identity)) : NULL;
  if (choices)
    return choices;
  shown->choices = choices = ARENA_NEW(window->arena, TermId, meaning->choice_count);
  g_hash_table_insert(window->choices, GUINT_TO_POINTER(wire->identity), choices);
  unsigned live = wire->identity ? graph_live_choices(window->graph, wire) : 0;
  for (unsigned i = 0; i < meaning->choice_count; i++) {
    Input input = {window_picks(window, shown) ? INPUT_PICK : INPUT_CHOICE,
                   sort_at(meaning->choices[i].sort, (const uint32_t *)wire->sorts),
                   arena_printf(window->arena, "w%u.choice%u", shown->wire, i), false};
    choices[i] = live >> i & 1 ? question_add_input(&window->question, input)
                               : term_number(window->question.pool, input.sort, 0);
  }
  return choices;
}

static Symbolic show_op(Window *window, const Wire *wire, const Symbolic *operands, Shown *shown) {
  TermId flags[MAX_FLAGS];
  for (unsigned i = 0; i < MAX_FLAGS; i++)
    flags[i] = wire->flags >> i & 1 ? TRUE_TERM : FALSE_TERM;
  shown->choices = choices_of(window, wire, shown);
  shown->applied = op_apply(window->arena, wire->def, wire->predicate, window->question.pool, wire->sorts, operands,
                            flags, shown->choices);
  return wire->kind == WIRE_OP ? shown->applied.results[wire->result]
                               : (Symbolic){term_to_bit(window->question.pool, shown->applied.ub), FALSE_TERM};
}

static Symbolic show_term(TermPool *pool, const Wire *wire, const Symbolic *operands) {
  TermId bits = wire->operands[1] ? term_binary(pool, wire->term, operands[0].bits, operands[1].bits)
                                  : term_convert(pool, wire->term, wire->sort, operands[0].bits);
  return (Symbolic){term_sort(pool, bits) == SORT_BOOL ? term_to_bit(pool, bits) : bits,
                    term_or(pool, operands[0].poison, operands[1].poison)};
}

static Symbolic show_mux(TermPool *pool, const Symbolic *operands) {
  TermId condition = term_from_bit(pool, operands[0].bits);
  TermId bits = term_ite(pool, condition, operands[1].bits, operands[2].bits);
  return (Symbolic){
      bits, term_or(pool, operands[0].poison, term_ite(pool, condition, operands[1].poison, operands[2].poison))};
}

static Symbolic spell_out(Window *window, const Wire *wire, Shown *shown) {
  TermPool *pool = window->question.pool;
  Symbolic operands[MAX_OPERANDS] = {0};
  for (size_t i = 0; i < MAX_OPERANDS && wire->operands[i]; i++)
    operands[i] = window_find(window, wire->operands[i])->value;
  switch (wire->kind) {
  case WIRE_IS_POISON: return (Symbolic){term_to_bit(pool, operands[0].poison), FALSE_TERM};
  case WIRE_TERM: return show_term(pool, wire, operands);
  case WIRE_MUX: return show_mux(pool, operands);
  default: return show_op(window, wire, operands, shown);
  }
}

// All that the wire needs is shown.
static const Shown *show_ready(Window *window, WireId id) {
  const Wire *wire = wire_at(window->graph, id);
  if (!is_spelt_out(window, id) && wire->image)
    return window_find(window, wire->image);
  Shown *shown = ARENA_NEW(window->arena, Shown, 1);
  shown->wire = id;
  if (is_spelt_out(window, id))
    shown->value = spell_out(window, wire, shown);
  else if (wire_is_known(wire))
    shown->value = (Symbolic){term_bits(window->question.pool, wire->sort, wire->bits),
                              wire->kind == WIRE_POISON ? TRUE_TERM : FALSE_TERM};
  else
    show_input(window, wire, shown);
  g_ptr_array_add(window->shown, shown);
  return shown;
}

// A wire that must be shown before this one, or 0.
static WireId first_needed(const Window *window, WireId id) {
  const Wire *wire = wire_at(window->graph, id);
  if (!is_spelt_out(window, id))
    return wire->image && !window_find(window, wire->image) ? wire->image : 0;
  for (size_t i = 0; i < MAX_OPERANDS && wire->operands[i]; i++)
    if (!window_find(window, wire->operands[i]))
      return wire->operands[i];
  return 0;
}

// A chain of ops may be deeper than the call stack.
const Shown *window_show(Window *window, WireId wire) {
  if (window_find(window, wire))
    return window_find(window, wire);
  g_autoptr(GArray) stack = g_array_new(FALSE, FALSE, sizeof(WireId));
  for (g_array_append_val(stack, wire); stack->len > 0;) {
    WireId top = wire_in(stack, stack->len - 1), needed = first_needed(window, top);
    if (needed) {
      g_array_append_val(stack, needed);
      continue;
    }
    g_hash_table_insert(window->by_wire, GUINT_TO_POINTER(top), (void *)show_ready(window, top));
    g_array_set_size(stack, stack->len - 1);
  }
  return window_find(window, wire);
}

const Shown *window_extend(Window *window, WireId wire) {
  g_hash_table_add(window->opened, GUINT_TO_POINTER(wire));
  return window_show(window, wire);
}

TermId window_holds(Window *window, WireId wire) {
  TermPool *pool = window->question.pool;
  Symbolic value = window_show(window, wire)->value;
  TermId is_defined = term_not(pool, value.poison);
  return term_and(pool, is_defined, term_from_bit(pool, value.bits));
}

TermId window_may_hold(Window *window, WireId wire) {
  Symbolic value = window_show(window, wire)->value;
  return term_or(window->question.pool, value.poison, term_from_bit(window->question.pool, value.bits));
}
