// What the commands that read MLIR share: `--tool`, `--tool-timeout`, and reading files with or without a tool.
//
//   Tool tool = DEFAULT_TOOL;
//   const GOptionEntry entries[] = {..., TOOL_OPTIONS(&tool), G_OPTION_ENTRY_NULL};
//   if (parse_arguments(invocation, &usage, arguments) && prepare_tool(invocation, &tool) &&
//   load_semantics(invocation))
//     modules = read_modules(invocation, &tool, path, KEEP_ORIGINS);
#pragma once

#include "cli/cli.h"
#include "input/tool.h"

#define DEFAULT_TOOL ((Tool){.timeout = 60})

// clang-format off
#define TOOL_OPTIONS(tool) \
  {"tool", 0, 0, G_OPTION_ARG_FILENAME, &(tool)->program, "Read MLIR through PROGRAM, such as mlir-opt", "PROGRAM"}, \
  {"tool-timeout", 0, 0, G_OPTION_ARG_DOUBLE, &(tool)->timeout, "Time for each run of the tool (default: 60)", "SECONDS"}
// clang-format on

// Checks the options, and that the program exists. Without `--tool`, `tool->program` stays NULL.
bool prepare_tool(Invocation *invocation, Tool *tool);

// What is wanted besides the ops, as a mask.
typedef enum {
  KEEP_NOTHING = 0,
  KEEP_ORIGINS = 1,
  KEEP_LOCATIONS = 2, // which a tool drops otherwise
} Keeping;

// One Module for each chunk of a file, read through the tool if there is one. NULL after an error in any chunk.
GPtrArray *read_modules(Invocation *invocation, const Tool *tool, const char *path, Keeping keeping);
// Its two halves.
const Source *read_mlir_source(Invocation *invocation, const char *path);
GPtrArray *parse_modules(Invocation *invocation, const Tool *tool, const Source *source, Keeping keeping);

// Splits as a shell would. NULL after an error.
char **split_passes(Invocation *invocation, const char *passes);

// Runs `passes`, unless that is NULL, on the invocation's paths: files, and the *.mlir files below
// folders. Gives the Chunks of all of them in order, with origins; `start.source` is a chunk's file.
// A path that cannot be read is reported and left out, so look at the count of errors. A chunk's failure is not
// reported: that is for diagnose_failure. NULL if `passes` cannot be split.
GArray *run_passes_on_paths(Invocation *invocation, const Tool *tool, const char *passes);
