// Writes outcomes in each format. A format is one file and one row of REPORT_FORMATS.
#pragma once

#include "prove/outcome.h"

typedef struct {
  const Outcome *outcomes;
  size_t count;
  uint32_t index_width; // 0 for both
  const Palette *palette;
} Report;

typedef struct {
  const char *name;
  void (*write)(const Report *report, GString *out);
} ReportFormat;

// Ends with a row whose name is NULL.
extern const ReportFormat REPORT_FORMATS[];

void write_text_report(const Report *report, GString *out);
void write_json_report(const Report *report, GString *out);
// One outcome, as the text report shows it.
void write_text_outcome(const Report *report, const Outcome *outcome, GString *out);

// What a proof covers.
typedef struct {
  bool every_width;
  const char *scope;  // "every width", "widths 1 to 64", "i32", ...
  const char *limits; // what the rule itself asks of its widths, such as "N < M"; NULL if nothing
} Coverage;

Coverage describe_coverage(Arena *arena, const Outcome *outcome, uint32_t index_width);
