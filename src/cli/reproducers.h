// `--reproducers DIR`: a folder of files for each counterexample. docs/repairs.md lists them.
#pragma once

#include "cli/cli.h"
#include "reproduce/reproducer.h"

// What `check` was told about the making of its second side.
typedef struct {
  const Tool *tool;
  const char *passes; // the value of --passes, or NULL
  bool is_off;
} Shrinking;

// These report what cannot be written, and do nothing if `folder` is NULL.
void write_rule_reproducers(Invocation *invocation, const char *folder, const Outcome *outcomes, size_t count);
// False after an error.
bool write_function_reproducers(Invocation *invocation, const char *folder, const Judgement *judgements, size_t count,
                                Shrinking shrinking);
