// Runs jobs in forked processes, so that one that hangs or crashes costs only itself.
// The caller must have no other threads.
#pragma once

#include "support/arena.h"

#include <stdio.h>

typedef enum { JOB_FINISHED, JOB_TIMED_OUT, JOB_CRASHED } JobEnd;

typedef struct {
  JobEnd end;
  const char *last_line; // the last whole line that the job wrote, or NULL
} JobResult;

// Runs in the child. A job writes and flushes a line whenever it knows more, so that a late kill loses little.
typedef void JobFunction(size_t job, FILE *out, void *context);

typedef void JobProgress(size_t done, size_t count);

// Runs jobs 0 to `count` - 1, at most `parallel` at a time, and kills each after `seconds` of wall-clock time.
// `progress` may be NULL.
JobResult *run_jobs(Arena *arena, size_t count, unsigned parallel, double seconds, JobFunction *function, void *context,
                    JobProgress *progress);
