// Two functions at one width of `index`, on the way to a verdict. Private to check/.
//
// The target refines the source if every Obligation holds, whatever the twins give. Most are met at a glance, through
// images. The image of a wire of the source is a wire of the target, or a constant, that refines it wherever the
// source uses it and has had no UB. Every op respects refinement, so an image may stand in for its wire from then on,
// and each proof spans only a part in which the two sides differ. An op that chooses gets at most one image, which
// settles its choice for the whole function.
#pragma once

#include "check/functions.h"
#include "check/lemma.h"
#include "check/side.h"

typedef enum {
  DUTY_RUN,     // where a twin of the source runs, its partner does
  DUTY_ORDER,   // ... at the same time
  DUTY_OPERAND, // ... with an operand that refines its own
  DUTY_NO_UB,   // a hazard of the target strikes only if one of the source has struck by then
} Duty;

typedef struct {
  Duty duty;
  const Frame *frame; // of the source
  const Twin *twin;   // of the source; NULL for DUTY_NO_UB
  guint index;        // of the twin's Part, or of the hazard in the frame's partner
  WireId source, target, when;
  guint timely; // see Standing
} Obligation;

typedef struct {
  Arena *arena;
  Lemmas *lemmas;
  Effort effort; // of the proofs that find images
  // A hopeful comparison takes a likely image on trust where its proof needs more effort. With any such debt it proves
  // nothing, but it shows whether that effort would be enough.
  bool is_hopeful;
  unsigned debts;
  bool only_refutes; // it looks for no image that needs a proof
  Graph *graph;
  Layouts *layouts;
  GArray *arguments;
  Side *source, *target;
  GArray *obligations, *open; // all of them, and those that are not proved yet
} Comparison;

static inline const Twin *side_twin(const Side *side, guint index) { return side->twins->pdata[index]; }
static inline const Obligation *obligation_at(const GArray *list, guint index) {
  return &g_array_index(list, Obligation, index);
}

// compare.c: makes the arguments and the two sides. Gives why they cannot be compared, or NULL.
const char *flatten_both(const FunctionPair *pair, Comparison *comparison);

// pairing.c: it only guesses. The obligations say whether a pair is right.
typedef struct Pairing Pairing;
// Pairs the frames of the two bodies, which must have the same shape.
Pairing *pairing_new(Comparison *comparison);
// Looks for a partner for a twin of the source, once the wires before it have their images.
void pair_twin(Pairing *pairing, Twin *twin);
void set_image(Graph *graph, WireId wire, WireId image);

// sweep.c: pairs the twins, and finds the images.
void sweep(Comparison *comparison);

// candidates.c
typedef struct Candidates Candidates;
Candidates *candidates_new(Comparison *comparison);
// A wire that is proved to refine `wire`, or 0. It is looked for first around the target's wire `near`.
WireId search_image(Candidates *candidates, WireId wire, WireId near);
// Whether the choice of a wire of the source may follow `target`, which must not vary where that choice cannot.
bool may_follow(const Graph *graph, WireId source, WireId target);

// excuses.c
typedef struct Excuses Excuses;
Excuses *excuses_new(const Comparison *comparison);
typedef struct {
  bool is_excused; // it strikes only if a hazard of the source has by then
  guint timely;    // otherwise, how many of the source's first hazards are known to come no later
} Standing;
// For each hazard of the partner of a frame of the source.
const Standing *find_excused(Excuses *excuses, const Frame *frame);

// obligations.c: lists them, and leaves open those that the images do not meet.
void list_obligations(Comparison *comparison);

// breach.c
typedef struct Breaches Breaches;
// The ways in which one obligation can fail.
typedef struct {
  TermId by[FAILURE_KINDS];
} Breach;
// A window that is not exact serves one obligation only.
Breaches *breaches_new(Window *window);
Breach find_breach(Breaches *breaches, const Obligation *obligation);
TermId breach_term(TermPool *pool, Breach breach);

// mismatch.c
// "'memref.store' at line 4"
const char *describe_op(Arena *arena, const Side *side, OpId op);
// Why the two sides do not pair up, as far as that bears on the obligation; NULL if they do.
const char *describe_mismatch(const Comparison *comparison, const Obligation *obligation);
// The same for two bodies of different shapes.
const char *describe_other_loops(const Comparison *comparison);
// For each wire, whether the obligation's own wires depend on it.
const bool *wires_used_by(const Comparison *comparison, const Obligation *obligation);
// The first twin with effects that has no partner, on either side. NULL if there is none.
const Twin *first_unpaired(const Comparison *comparison);
