// Reading, finding and writing files. Each function reports its own failures.
#pragma once

#include "support/diagnostics.h"

// A file that is compiled into the binary.
typedef struct {
  const char *name;
  const char *text;
} EmbeddedFile;

// Reads a file, or standard input for "-". NULL if it is unreadable, is not text or has over `limit` bytes.
const Source *read_source(Arena *arena, const char *path, size_t limit, Diagnostics *diagnostics);

// Appends `path` to `paths`, or for a folder every file below it that ends in `suffix`, in sorted order.
// Hidden files are passed over. A folder without any such file is an error.
bool find_files(Arena *arena, const char *path, const char *suffix, GPtrArray *paths, Diagnostics *diagnostics);

// Replaces the file atomically: it holds its old contents or all of the new ones.
bool write_file(const char *path, const char *text, size_t length, Diagnostics *diagnostics);
