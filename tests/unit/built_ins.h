// Loads smt/ for a test.
#pragma once

#include "testing.h"

#include "semantics/semantics.h"
#include "support/files.h"

enum { SIZE_LIMIT = 1 << 20 };

static inline const Semantics *load_built_ins(Arena *arena, const char *folder) {
  Diagnostics *diagnostics = diagnostics_new(arena, false);
  GPtrArray *paths = arena_pointer_array(arena), *sources = arena_pointer_array(arena);
  assert_true(find_files(arena, folder, ".smt", paths, diagnostics));
  for (guint i = 0; i < paths->len; i++)
    g_ptr_array_add(sources, (void *)read_source(arena, paths->pdata[i], SIZE_LIMIT, diagnostics));
  Semantics *semantics = semantics_new(arena);
  assert_true(semantics_load(semantics, sources, diagnostics));
  return semantics;
}
