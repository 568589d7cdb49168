// Goes through the source in order, and gives each wire that it can an image.
#include "check/comparison.h"

// Past this many ops without an image in a row, the two sides have parted for good.
enum { LONGEST_GAP = 12 };

typedef struct {
  Graph *graph;
  Candidates *candidates; // NULL where only congruence counts
  GHashTable *choosers;   // for an op that chooses, without its identity: the target's wires of it
  WireId near;            // the latest image that was new
  uint8_t *gaps;          // for each wire without an image, the longest chain of such wires that ends with it
} Sweep;

static void list_choosers(Sweep *sweep, Arena *arena) {
  for (WireId id = 1; id < sweep->graph->target_end; id++) {
    Wire key = *wire_at(sweep->graph, id);
    if (!wire_chooses(&key))
      continue;
    key.identity = 0;
    if (!g_hash_table_contains(sweep->choosers, &key))
      g_hash_table_insert(sweep->choosers, arena_copy(arena, &key, sizeof key), arena_array(arena, sizeof(WireId)));
    g_array_append_val((GArray *)g_hash_table_lookup(sweep->choosers, &key), id);
  }
}

// The first that is no image yet, or else the last. Unless `purpose` is NULL, only those that have it count.
static WireId find_follower(const Graph *graph, WireId source, const GArray *wires, const uint32_t *purpose) {
  WireId found = 0;
  for (guint i = 0; wires && i < wires->len && (!found || wire_at(graph, found)->is_claimed); i++)
    if ((!purpose || wire_at(graph, wire_in(wires, i))->purpose == *purpose) &&
        may_follow(graph, source, wire_in(wires, i)))
      found = wire_in(wires, i);
  return found;
}

static WireId find_chooser(const Sweep *sweep, WireId source, const Wire *key) {
  const GArray *wires = g_hash_table_lookup(sweep->choosers, key);
  WireId found = find_follower(sweep->graph, source, wires, &key->purpose);
  return found ? found : find_follower(sweep->graph, source, wires, NULL);
}

// The same op on the images of the operands.
static WireId find_congruent(const Sweep *sweep, WireId id) {
  Wire key = *wire_at(sweep->graph, id);
  for (size_t i = 0; i < MAX_OPERANDS && key.operands[i]; i++) {
    key.operands[i] = wire_image(sweep->graph, key.operands[i]);
    if (!key.operands[i])
      return 0;
  }
  if (wire_chooses(&key)) {
    key.identity = 0;
    return find_chooser(sweep, id, &key);
  }
  WireId found = graph_find(sweep->graph, key);
  bool is_final = found < sweep->graph->target_end || wire_is_known(wire_at(sweep->graph, found));
  return is_final ? found : 0;
}

static void find_image(Sweep *sweep, WireId id) {
  const Wire *wire = wire_at(sweep->graph, id);
  // The results of one op share its choices, so no one of them may settle these.
  if (wire_is_leaf(wire) || (wire->frame && !wire->frame->partner) ||
      (wire_chooses(wire) && wire->def->result_count > 1))
    return;
  WireId image = find_congruent(sweep, id);
  unsigned gap = 0;
  for (size_t i = 0; i < MAX_OPERANDS; i++)
    gap = MAX(gap, sweep->gaps[wire->operands[i]]);
  if (!image && sweep->candidates && gap < LONGEST_GAP && wire->kind != WIRE_UB && wire->kind != WIRE_IS_POISON)
    image = search_image(sweep->candidates, id, sweep->near);
  if (!image) {
    sweep->gaps[id] = (uint8_t)MIN(gap + 1, LONGEST_GAP);
    return;
  }
  const Wire *found = wire_at(sweep->graph, image);
  sweep->near = wire_is_taken(found) || wire_is_leaf(found) ? sweep->near : image;
  set_image(sweep->graph, id, image);
}

void sweep(Comparison *comparison) {
  Graph *graph = comparison->graph;
  Sweep sweep = {graph, comparison->only_refutes ? NULL : candidates_new(comparison), wire_table_new(comparison->arena),
                 0, ARENA_NEW(comparison->arena, uint8_t, wire_count(graph))};
  Pairing *pairing = pairing_new(comparison);
  const GPtrArray *twins = comparison->source->twins;
  list_choosers(&sweep, comparison->arena);
  guint paired = 0;
  for (WireId id = graph->target_end, end = wire_count(graph); id <= end; id++) {
    while (paired < twins->len && side_twin(comparison->source, paired)->first_wire <= id)
      pair_twin(pairing, twins->pdata[paired++]);
    if (id < end)
      find_image(&sweep, id);
  }
}
