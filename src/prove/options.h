#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct Cache Cache;

// An option that can change a result must be part of cache_key.
typedef struct {
  double timeout;          // wall-clock seconds for each rule
  unsigned jobs;           // rules at a time
  uint32_t index_width;    // 32 or 64; 0 for both
  bool bitblast_only;      // prove width by width and by nothing else
  const char *dump_folder; // where each solver query is written; may be NULL
  const Cache *cache;      // may be NULL
} ProveOptions;
