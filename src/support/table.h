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

static inline void *table_grow(void *entries, uint32_t *capacity, size_t entry_size) {
  *capacity = MAX(*capacity * 2, 16);
  return g_realloc_n(entries, *capacity, entry_size);
}
