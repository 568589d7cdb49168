// What the parts of the test against real execution share.
#pragma once

#include "semantics/apply.h"

// How a program reaches the llvm dialect.
typedef enum { LOWER_PLAINLY, LOWER_NARROW_INDEX, LOWER_SCALES, LOWERINGS } Lowering;

typedef struct {
  const char *name;
  Element element;
  uint32_t sort; // a width, or the sort of a float
  Lowering lowering;
} Scalar;

static inline uint32_t scalar_width(const Scalar *scalar) { return scalar->sort & MAX_WIDTH; }
// A value travels to and from the program in this many bytes, the low one first.
static inline size_t scalar_bytes(const Scalar *scalar) { return (scalar_width(scalar) + 7) / 8; }

// An op with its types, predicate and flags.
typedef struct {
  const OpDef *op;
  unsigned number, predicate, flags;
  const Scalar *types[MAX_TYPE_PARAMETERS];
  Lowering lowering;
  unsigned faults;                    // of its lowering, as a mask
  bool has_unknowns;                  // its meaning mentions an uninterpreted function
  const GArray *values[MAX_OPERANDS]; // of Bits: what each operand ranges over
  GArray *samples;                    // of uint64_t: the choices among those that give a defined result
} Instance;

// Counts the operands and then the results, as one list.
static inline const Scalar *instance_type(const Instance *instance, unsigned place) {
  return instance->types[op_parameter(instance->op, place)];
}

// instances.c
// Adds each Instance of the op that has a sample. The values are seeded.
void add_instances(Arena *arena, const OpDef *op, GPtrArray *instances);
Bits sample_operand(const Instance *instance, uint64_t sample, unsigned operand);
// The value of each term of the meaning. Where the op may choose its result, it is asked for `wish`.
const Bits *evaluate_sample(Evaluator *evaluator, const Instance *instance, uint64_t sample, Bits wish);

// faults.c
unsigned faults_of(const OpDef *op);
bool meets_fault(const Instance *instance, uint64_t sample);

// program.c
// A function that loads the operands from one pointer, and stores the results at another.
void append_function(GString *out, const Semantics *semantics, const Instance *instance);
// Maps each function over its samples, from standard input to standard output, so that nothing can be folded.
void append_main(GString *out, const GPtrArray *instances);
