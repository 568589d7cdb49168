// A growable array whose append is inlined, for the hot paths of the IR. Its owner frees `at` with g_free.
#pragma once

#include <glib.h>
#include <stdint.h>

#define TABLE_OF(Entry)                                                                                                \
  struct {                                                                                                             \
    Entry *at;                                                                                                         \
    uint32_t count, capacity;                                                                                          \
  }

// Adds an entry at the end, and is its index.
#define TABLE_APPEND(table, entry)                                                                                     \
  ((table).count == (table).capacity ? (table).at = table_grow((table).at, &(table).capacity, sizeof *(table).at)      \
                                     : NULL,                                                                           \
   (table).at[(table).count] = (entry), (table).count++)

// A hash of a word, for the tables of hot paths. Its low bits depend on all of the word.
static inline uint32_t scatter(uint64_t word) {
  return (uint32_t)((word ^ word >> 32) * UINT64_C(0x9E3779B97F4A7C15) >> 32);
}

static inline void *table_grow(void *entries, uint32_t *capacity, size_t entry_size) {
  *capacity = MAX(*capacity * 2, 16);
  return g_realloc_n(entries, *capacity, entry_size);
}
