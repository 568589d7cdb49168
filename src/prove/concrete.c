// Concrete search: evaluates the goal on corner values, then on random ones, or on all where there are few.
// Most wrong rules die here in microseconds, and with plain inputs.
#include "prove/corners.h"

typedef struct {
  Prover *prover;
  const Query *query;
  const Corners *corners;
  size_t count;
  Bits *inputs;
  unsigned budget; // evaluations for each stage
} Search;

static bool reaches_goal(Search *search) {
  return prover_holds(search->prover, search->query->goal, &search->query->widths, search->inputs);
}

static uint32_t width_of(const Search *search, size_t input) {
  return input_width(search->prover->question, input, &search->query->widths);
}

static InputRole role_of(const Search *search, size_t input) {
  return question_input(search->prover->question, input)->role;
}

// Steps to the next combination of digits below their limits, the last digit fastest. False after the last one.
static bool advance(unsigned *digits, const unsigned *limits, size_t count) {
  for (size_t i = count; i-- > 0;) {
    if (++digits[i] < limits[i])
      return true;
    digits[i] = 0;
  }
  return false;
}

// Tries the combinations of each value's first `reach` corners that use the last of them.
static bool try_shell(Search *search, unsigned reach, bool with_poison, unsigned *left) {
  g_autofree unsigned *digits = g_new0(unsigned, search->count + 1);
  g_autofree unsigned *limits = g_new0(unsigned, search->count + 1);
  for (size_t i = 0; i < search->count; i++) {
    InputRole role = role_of(search, i);
    limits[i] = role == INPUT_BITS                    ? MIN(reach, search->corners[i].count)
                : with_poison && role == INPUT_POISON ? 2U
                                                      : 1U;
  }
  do {
    bool is_new = reach == 1, has_poison = false, hides_bits = false;
    for (size_t i = 0; i < search->count; i++) {
      search->inputs[i] = search->corners[i].values[digits[i]];
      bool is_poison = role_of(search, i) == INPUT_POISON && digits[i];
      is_new |= digits[i] == reach - 1 && role_of(search, i) == INPUT_BITS;
      has_poison |= is_poison;
      hides_bits |= is_poison && i > 0 && digits[i - 1];
    }
    if (is_new && has_poison == with_poison && !hides_bits && reaches_goal(search))
      return true;
  } while (--*left > 0 && advance(digits, limits, search->count));
  return false;
}

static bool try_corners(Search *search, bool with_poison) {
  unsigned left = search->budget;
  for (unsigned reach = 1; reach <= MAX_CORNERS && left > 0; reach++)
    if (try_shell(search, reach, with_poison, &left))
      return true;
  return false;
}

static uint64_t next_random(uint64_t *state) {
  *state = *state * 6364136223846793005U + 1442695040888963407U;
  return (*state ^ *state >> 32) * 0xD6E8FEB86659FD93U >> 1 ^ *state >> 33 << 63;
}

static Bits random_input(const Search *search, size_t input, uint64_t *state) {
  uint64_t style = next_random(state) >> 20, word = next_random(state);
  if (role_of(search, input) != INPUT_BITS)
    return bits_of(style % (role_of(search, input) == INPUT_POISON ? 8 : 2) == 0);
  if (style % 4 == 0)
    return search->corners[input].values[(word >> 20) % search->corners[input].count];
  if (style % 4 == 1)
    word = UINT64_C(1) << (word >> 20) % MIN(width_of(search, input), 64);
  else if (style % 4 == 2)
    word = (word >> 20) % width_of(search, input);
  return bits_from_integer(search->prover->arena, (int64_t)word, width_of(search, input));
}

static bool try_random(Search *search) {
  uint64_t state = 1;
  for (unsigned trial = 0; trial < search->budget; trial++) {
    for (size_t i = 0; i < search->count; i++)
      search->inputs[i] = random_input(search, i, &state);
    if (reaches_goal(search))
      return true;
  }
  return false;
}

static bool try_all(Search *search, uint64_t total_bits) {
  for (uint64_t all = 0; all >> total_bits == 0; all++) {
    uint64_t rest = all;
    for (size_t i = 0; i < search->count; i++) {
      search->inputs[i] = bits_of(rest & word_mask(width_of(search, i)));
      rest >>= width_of(search, i);
    }
    if (reaches_goal(search))
      return true;
  }
  return false;
}

static Answer decide(Prover *prover, const Query *query) {
  if (query->open)
    return (Answer){ANSWER_UNDECIDED, NULL};
  if (query->goal == FALSE_TERM)
    return (Answer){ANSWER_NEVER, NULL};
  size_t count = prover->question->inputs->len;
  unsigned budget_bits = query->effort == EFFORT_FULL ? 12 : 7;
  Search search = {prover,
                   query,
                   input_corners(prover->arena, prover->question, &query->widths),
                   count,
                   ARENA_NEW(prover->arena, Bits, count),
                   1U << budget_bits};
  uint64_t total_bits = 0;
  for (size_t i = 0; i < count; i++)
    total_bits += width_of(&search, i);
  bool exhaustive = total_bits <= budget_bits + 1;
  if (try_corners(&search, false) || try_corners(&search, true) ||
      (exhaustive ? try_all(&search, total_bits) : try_random(&search)))
    return (Answer){ANSWER_FOUND, search.inputs};
  return (Answer){exhaustive ? ANSWER_NEVER : ANSWER_UNDECIDED, NULL};
}

const Strategy CONCRETE_SEARCH = {"concrete search", decide};
