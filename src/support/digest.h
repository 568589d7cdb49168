// SHA-256 over a sequence of texts and numbers.
#pragma once

#include "support/arena.h"

#include <stdint.h>

// It lives in the arena. g_checksum_get_string gives the digest, after which nothing can be added.
GChecksum *checksum_new(Arena *arena);
// A text is added with its end, so "a", "bc" differs from "ab", "c". NULL is the same as "".
void checksum_add_text(GChecksum *sum, const char *text);
void checksum_add_number(GChecksum *sum, int64_t number);
