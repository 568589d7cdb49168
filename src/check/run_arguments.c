#include "check/run_arguments.h"

#include "term/text.h"

// The words of one value. Brackets and commas only part them.
typedef struct {
  Snapshot *snapshot;
  char **next;
  size_t left;
  bool is_splat; // the next word stands for every lane
} Words;

static bool set_lane(Words *words, const Layout *layout, WireId wire) {
  if (words->left == 0)
    return false;
  const char *word = *words->next;
  Concrete value = {.poison = strcmp(word, "poison") == 0};
  words->next += !words->is_splat;
  words->left -= !words->is_splat;
  word += layout->kind == LAYOUT_TOKEN && word[0] == '#';
  if (!value.poison && !value_from_text(words->snapshot->window->arena, layout->sort, word, &value.bits))
    return false;
  snapshot_set(words->snapshot, wire, value);
  return true;
}

static bool set_value(Words *words, const Layout *layout, const WireId *wires) {
  if (layout->kind == LAYOUT_DYNAMIC) {
    snapshot_set(words->snapshot, wires[1], (Concrete){bits_of(1), false});
    return set_lane(words, layout, wires[0]);
  }
  bool fits = true;
  for (uint32_t i = 0; i < layout->member_count; wires += layout->members[i++]->count)
    fits = fits && set_value(words, layout->members[i], wires);
  for (uint32_t i = 0; layout->kind != LAYOUT_STRUCT && i < layout->count; i++)
    fits = fits && set_lane(words, layout, wires[i]);
  return fits;
}

static bool read_value(Snapshot *snapshot, const Layout *layout, const WireId *wires, const char *text) {
  g_auto(GStrv) parts = g_strsplit_set(text, "[]{}, \t", -1);
  g_autoptr(GPtrArray) kept = g_ptr_array_new();
  for (char **part = parts; *part; part++)
    if (**part)
      g_ptr_array_add(kept, *part);
  bool is_list = strpbrk(text, "[{") != NULL, has_dots = kept->len == 2 && strcmp(kept->pdata[1], "...") == 0;
  Words words = {snapshot, (char **)kept->pdata, kept->len, has_dots || (kept->len == 1 && !is_list)};
  bool is_scalar = layout->kind == LAYOUT_SCALAR || layout->kind == LAYOUT_TOKEN;
  return !(is_list && is_scalar) && set_value(&words, layout, wires) && (words.is_splat || words.left == 0);
}

static const char *describe_spelling(Arena *arena, const Layout *layout) {
  switch (layout->kind) {
  case LAYOUT_TOKEN: return "a value of a type without a meaning is a label, such as #0";
  case LAYOUT_SCALAR: return "write a number that fits, true or false for i1, MIN, MAX or poison";
  case LAYOUT_EACH_LANE:
    return arena_printf(arena, "write its %u lanes, as in [1, poison], or one value for them all", layout->count);
  case LAYOUT_STRUCT: return "write its members, as in {1, poison}";
  default: return "it takes one value for all of its lanes";
  }
}

bool set_arguments(Snapshot *snapshot, const Side *side, const GPtrArray *values, Diagnostics *diagnostics) {
  Arena *arena = snapshot->window->arena;
  const Module *module = side->function->module;
  const Block *entry = &module->blocks.at[function_entry(module, side->function->op)];
  Span origin = op_origin(module, side->function->op);
  if (values->len != entry->argument_count)
    return FAIL(diagnostics, origin, "'%s' takes %u value%s, but got %u", side->function->name, entry->argument_count,
                plural(entry->argument_count), values->len);
  for (guint i = 0; i < values->len; i++) {
    ValueId value = entry->first_argument + i;
    const Layout *layout = value_layout(side, value);
    if (!read_value(snapshot, layout, side->wires[value], values->pdata[i]))
      return FAIL(diagnostics, origin, "'%s' is no value for %s, of type %s: %s", (const char *)values->pdata[i],
                  value_name(arena, module, value), layout->text, describe_spelling(arena, layout));
  }
  return true;
}
