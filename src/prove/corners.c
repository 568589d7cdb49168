#include "prove/corners.h"

static void add_corner(Corners *corners, Bits value) {
  for (unsigned i = 0; i < corners->count; i++)
    if (bits_equal(corners->values[i], value))
      return;
  if (corners->count < MAX_CORNERS)
    corners->values[corners->count++] = value;
}

static void add_literals(Arena *arena, const Question *question, uint32_t width, Corners *corners) {
  const Term *terms = term_pool_terms(question->pool);
  for (size_t id = 0; id < term_pool_count(question->pool); id++) {
    if (terms[id].kind != TERM_NUMBER || !sort_is_bits(terms[id].sort))
      continue;
    if (terms[id].digits)
      add_corner(corners, bits_from_digits(arena, terms[id].digits, 10, width));
    for (uint64_t step = 0; step < 3; step++)
      add_corner(corners, bits_from_integer(arena, (int64_t)((uint64_t)terms[id].number + step - 1), width));
  }
}

const Corners *input_corners(Arena *arena, const Question *question, const Widths *widths) {
  static const struct {
    int offset;
    bool from_min;
  } USUAL[] = {{0, false}, {1, false}, {-1, false}, {0, true},  {-1, true},  {2, false}, {-2, false},
               {1, true},  {-2, true}, {3, false},  {4, false}, {-3, false}, {5, false}};
  Corners *all = ARENA_NEW(arena, Corners, question->inputs->len);
  for (size_t input = 0; input < question->inputs->len; input++) {
    uint32_t width = input_width(question, input, widths);
    for (size_t i = 0; i < G_N_ELEMENTS(USUAL); i++)
      add_corner(&all[input], (USUAL[i].from_min ? bits_above_min : bits_from_integer)(arena, USUAL[i].offset, width));
    add_corner(&all[input], bits_from_integer(arena, width - 1, width));
    add_corner(&all[input], bits_from_integer(arena, width, width));
    add_literals(arena, question, width, &all[input]);
  }
  return all;
}
