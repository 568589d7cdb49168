#include "support/suggest.h"

enum { LONGEST_NAME = 63 };

// Edits needed, where a swap of neighbours is one edit and case is ignored.
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length) {
  size_t cost[LONGEST_NAME + 1][LONGEST_NAME + 1];
  for (size_t i = 0; i <= a_length; i++) {
    for (size_t j = 0; j <= b_length; j++) {
      if (i == 0 || j == 0) {
        cost[i][j] = i + j;
        continue;
      }
      size_t replaced = cost[i - 1][j - 1] + (g_ascii_tolower(a[i - 1]) != g_ascii_tolower(b[j - 1]));
      cost[i][j] = MIN(replaced, MIN(cost[i - 1][j], cost[i][j - 1]) + 1);
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
        cost[i][j] = MIN(cost[i][j], cost[i - 2][j - 2] + 1);
    }
  }
  return cost[a_length][b_length];
}

Suggestion suggestion_for(const char *wrong, size_t length) {
  return (Suggestion){wrong, length, NULL, MIN((length + 1) / 3, 3)};
}

void suggestion_offer(Suggestion *suggestion, const char *candidate) {
  size_t length = strlen(candidate);
  if (length > LONGEST_NAME || suggestion->length > LONGEST_NAME)
    return;
  size_t distance = edit_distance(suggestion->wrong, suggestion->length, candidate, length);
  // Ties go by the alphabet, so that the order of the offers does not show.
  bool wins_tie = !suggestion->best || strcmp(candidate, suggestion->best) < 0;
  if (distance < suggestion->distance || (distance == suggestion->distance && wins_tie)) {
    suggestion->best = candidate;
    suggestion->distance = distance;
  }
}

const char *suggestion_hint(const Suggestion *suggestion, Arena *arena) {
  return suggestion->best ? arena_printf(arena, "; did you mean '%s'?", suggestion->best) : "";
}

const char *hint_among(Arena *arena, Span wrong, const char *const *names, size_t count) {
  Suggestion suggestion = suggestion_for(wrong.start, wrong.length);
  for (size_t i = 0; i < count; i++)
    suggestion_offer(&suggestion, names[i]);
  return suggestion_hint(&suggestion, arena);
}

const char *hint_among_keys(Arena *arena, Span wrong, GHashTable *table) {
  guint count = 0;
  g_autofree const char **names = (const char **)g_hash_table_get_keys_as_array(table, &count);
  return hint_among(arena, wrong, names, count);
}
