// Tells what the rewriter does: a line for each firing, and counts. It lives in its arena.
#pragma once

#include "ir/ir.h"

typedef struct RewriteLog RewriteLog;

// The lines go to `trace`, unless it is NULL. They need modules that were read with origins.
RewriteLog *rewrite_log_new(Arena *arena, GString *trace);

// The op is about to give way to `values`, by the rule of this name, or by the constant folder if it is NULL.
void log_firing(RewriteLog *log, const Module *module, const char *rule, OpId op, const ValueId *values);
void log_unused_op(RewriteLog *log);

// The totals, and then each rule that fired, the most frequent first.
void append_counts(const RewriteLog *log, GString *out);
