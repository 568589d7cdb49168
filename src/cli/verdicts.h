// What `prove` and `check` share: their options, and writing the report.
#pragma once

#include "cli/cli.h"
#include "report/report.h"

typedef struct {
  char *format, *strategy, *index_width, *dump_folder;
} VerdictOptions;

// clang-format off
#define VERDICT_OPTIONS(choices) \
  {"format", 0, 0, G_OPTION_ARG_FILENAME, &(choices)->format, "text (the default), json, junit, sarif, markdown or html", "FORMAT"}, \
  {"strategy", 0, 0, G_OPTION_ARG_FILENAME, &(choices)->strategy, \
   "auto (the default), or bitblast: width by width only", "NAME"}, \
  {"index-width", 0, 0, G_OPTION_ARG_FILENAME, &(choices)->index_width, \
   "Take index as 32 or as 64 bits (default: both)", "BITS"}, \
  {"dump-smt", 0, 0, G_OPTION_ARG_FILENAME, &(choices)->dump_folder, "Write each solver query to DIR as SMT-LIB", "DIR"}
// clang-format on

// Puts the choices into the invocation's options, and is the format. NULL after an error.
const ReportFormat *apply_verdict_options(Invocation *invocation, const VerdictOptions *choices);
void free_verdict_options(VerdictOptions *choices);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(VerdictOptions, free_verdict_options)

// `text` is the value of --index-width, or NULL.
bool choose_index_width(Invocation *invocation, const char *text);

// The report needs no palette.
bool write_report(Invocation *invocation, const ReportFormat *format, Report report);
