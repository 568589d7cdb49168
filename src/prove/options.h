// The limits and choices under which rules and functions are proved.
#pragma once

#include "support/workers.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct Cache Cache;

// An option that can change a result must be part of cache_key.
typedef struct {
  double timeout;          // wall-clock seconds for each rule
  size_t memory;           // bytes for each rule; 0 for no limit
  unsigned jobs;           // rules at a time
  uint32_t index_width;    // 32 or 64; 0 for both
  bool bitblast_only;      // prove width by width and by nothing else
  bool is_frugal;          // a rule's queries share one small budget, and no counterexample is improved
  const char *dump_folder; // where each solver query is written; may be NULL
  const Cache *cache;      // may be NULL
} ProveOptions;

static inline JobLimits worker_limits(const ProveOptions *options) {
  return (JobLimits){options->jobs, options->timeout, options->memory};
}
