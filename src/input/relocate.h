// Moves a module's Origins from what a tool printed to the user's file, by way of the locations that the tool printed.
// It changes only what reports show. Private to input/.
#pragma once

#include "ir/ir.h"

// Where each line of the source starts, as `const char *`.
GArray *index_lines(Arena *arena, const Source *source);

// `start` is the chunk's, and stands in where neither an op nor any around it has a place in the file.
void relocate(Module *module, const GArray *lines, Span start);
