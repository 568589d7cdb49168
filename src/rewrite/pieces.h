// Rewrites a large file in pieces of whole functions, on several cores. A piece is read, rewritten and printed while it
// is still in the processor's cache, and the whole is never in memory as IR.
//
// Functions are isolated from above, so the text is the same as that of the file taken whole. Each piece is read
// together with what comes before the first function, such as aliases and the start of a module.
#pragma once

#include "ir/text.h"

typedef struct {
  const Semantics *semantics;
  void (*rewrite)(Module *module, Diagnostics *diagnostics, void *context);
  void *context;
  unsigned jobs;
} PieceWork;

// False if the file must be taken whole: it is small, it is not mainly a list of functions, or there is something to
// say about it. Nothing is reported.
bool rewrite_in_pieces(Arena *arena, const Source *source, const PieceWork *work, Contents *rewritten);
