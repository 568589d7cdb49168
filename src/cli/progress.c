#include "cli/progress.h"

#include <glib.h>
#include <stdbool.h>
#include <stdio.h>
#include <unistd.h>

#define ERASE_LINE "\r\033[K"

static bool is_watched(void) { return isatty(STDERR_FILENO) && g_strcmp0(g_getenv("TERM"), "dumb") != 0; }

void show_progress(const char *activity, size_t done, size_t total) {
  if (is_watched())
    (void)fprintf(stderr, ERASE_LINE "%s: %zu of %zu", activity, done, total);
}

void show_status(const char *line) {
  if (is_watched())
    (void)fprintf(stderr, ERASE_LINE "%s", line);
}

void clear_progress(void) {
  if (is_watched())
    (void)fputs(ERASE_LINE, stderr);
}
