// Shrinks a function for as long as something stays true of it, such as that a pass miscompiles it or crashes on it.
//
//   const char *text = isolate_function(arena, function);
//   text = shrink_function(arena, semantics, text, function->path, (ShrinkTest){still_fails, &context, 200});
//
// It drops results, ops, flags and arguments, inlines regions, returns earlier values, and makes arguments of computed
// ones.
#pragma once

#include "check/functions.h"

typedef struct {
  // Gets the text of a file that Assay can read, but that MLIR's verifier may refuse. The text lasts only for the call.
  bool (*holds)(const char *text, void *context);
  void *context;
  unsigned most_calls;
} ShrinkTest;

// The function's chunk as text, without locations and without the symbols that it does not name.
// NULL if the chunk cannot be read apart from its file.
const char *isolate_function(Arena *arena, const Function *function);

// `path` is that of the Function. The result is the last text of which the test held, or else `text`, which is not
// tested. The same answers give the same result.
const char *shrink_function(Arena *arena, const Semantics *semantics, const char *text, const char *path,
                            ShrinkTest test);
