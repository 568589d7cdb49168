// cmocka, after the headers that it needs.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include <glib.h>

// The number of samples of a seeded test.
static inline unsigned scaled(unsigned count) {
  const char *scale = g_getenv("ASSAY_TEST_SCALE");
  return count * (scale ? (unsigned)g_ascii_strtoull(scale, NULL, 10) : 1);
}
