// Reads JSON reports back, and joins them into one.
#pragma once

#include "report/report.h"

// Appends a Report for each JSON report in the source, which may hold several in a row. False after an error.
bool read_json_reports(Arena *arena, const Source *source, GArray *reports, Diagnostics *diagnostics);

// The shards of one run become the report that it would have given whole, and the runs follow each other in order.
// False after an error: a shard is missing, or is there twice.
bool merge_reports(Arena *arena, const GArray *reports, Report *merged, Diagnostics *diagnostics);
