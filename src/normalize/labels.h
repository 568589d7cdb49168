// An op's label is all of it but its operands, regions, successors and location. Private to normalize/.
// Hashes depend on text alone, never on an id or an address, so they are the same however a module is written.
#pragma once

#include "ir/ir.h"

typedef struct {
  const Module *module;
  uint64_t *names, *types; // their hashes, or 0 until they are needed
} Labels;

Labels labels_new(Arena *arena, const Module *module);
uint64_t hash_label(Labels *labels, const Op *op);
bool labels_equal(const Module *module, const Op *a, const Op *b);

uint64_t hash_text(const char *text, size_t length);

// The order of the arguments matters.
static inline uint64_t mix(uint64_t hash, uint64_t word) {
  hash = (hash * 0x9E3779B97F4A7C15 ^ word) + 1;
  hash = (hash ^ hash >> 32) * 0xD6E8FEB86659FD93;
  return hash ^ hash >> 29;
}
