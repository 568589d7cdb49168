// A list of known failures, which do not fail a run. docs/ci.md has the format, which every later release must load.
#pragma once

#include "report/report.h"

typedef struct Baseline Baseline;

// `path` is where the file is or will be; the paths in it are relative to its folder. `source` is its text, or NULL for
// a new one. NULL after an error.
Baseline *baseline_read(Arena *arena, const char *path, const Source *source, Diagnostics *diagnostics);

// Sets the `baseline` of each finding. `is_whole` says that the findings are all that their files hold.
void baseline_apply(Baseline *baseline, Finding *findings, size_t count, bool is_whole);

// These two follow baseline_apply. A line that the run says nothing about is left alone.
// Warns of each line that is no longer needed.
void baseline_point_out(const Baseline *baseline, Diagnostics *diagnostics);
// Drops those lines, adds the new failures, which thereby become known, and gives the text of the file.
const char *baseline_update(Baseline *baseline, Finding *findings, size_t count);
