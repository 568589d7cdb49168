// The rules of one pass, filed by the op at their root.
#pragma once

#include "rewrite/table.h"
#include "semantics/semantics.h"

typedef struct {
  const TableRule *rule;
  const OpDef **ops; // the table's op names, looked up
} LinkedRule;

typedef struct {
  Arena *arena;
  const Semantics *semantics;
  GArray **by_root;   // for each op id: of LinkedRule, in the order in which to try them; may be NULL
  Scope *commutative; // for each op id
  unsigned most_nodes, most_types;
} RuleSet;

RuleSet *rule_set_new(Arena *arena, const Semantics *semantics);

// Adds the rules that run in one of `passes`. A higher priority is tried first, and then the rule added first.
// The traits run in every pass, so they are added even where `passes` is 0. The semantics must have the table's ops.
void rule_set_add(RuleSet *set, const RuleTable *table, unsigned passes);
