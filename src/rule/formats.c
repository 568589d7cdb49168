// A rule about a float of no stated format is one case for each format.
#include "rule/typing.h"

enum { MAX_TYPINGS = 256 };

// In the order in which they make a good counterexample.
static const Element FORMATS[] = {ELEMENT_F32, ELEMENT_F16, ELEMENT_BF16, ELEMENT_F64, ELEMENT_SCALE};

static void add_formats(Arena *arena, const Typing *typing, unsigned class, GPtrArray *typings) {
  while (class < typing->class_count && typing->classes[class].sort != 0)
    class ++;
  if (class == typing->class_count) {
    g_ptr_array_add(typings, (void *)typing);
    return;
  }
  unsigned elements = typing->classes[class].elements;
  elements = elements & IEEE_ELEMENTS ? elements & IEEE_ELEMENTS : elements;
  for (size_t i = 0; i < G_N_ELEMENTS(FORMATS) && typings->len <= MAX_TYPINGS; i++) {
    if (!(elements & FORMATS[i]))
      continue;
    Typing *copy = arena_copy(arena, typing, sizeof *typing);
    copy->classes = arena_copy(arena, typing->classes, typing->class_count * sizeof(TypeClass));
    copy->classes[class].elements = FORMATS[i];
    copy->classes[class].sort = element_sort(FORMATS[i]);
    add_formats(arena, copy, class + 1, typings);
  }
}

GPtrArray *float_typings(Arena *arena, const Typing *typing, Diagnostics *diagnostics) {
  GPtrArray *typings = arena_pointer_array(arena);
  add_formats(arena, typing, 0, typings);
  if (typings->len <= MAX_TYPINGS)
    return typings;
  diagnose_error(diagnostics, typing->classes[0].span, "more combinations of float formats than the limit of %d",
                 MAX_TYPINGS);
  return NULL;
}
