// A line on standard error that says how far the work is. It is shown only on a terminal.
#pragma once

#include <stddef.h>

// Replaces the line with "ACTIVITY: DONE of TOTAL".
void show_progress(const char *activity, size_t done, size_t total);
// Replaces it with any text.
void show_status(const char *line);
// Call this before anything else is printed.
void clear_progress(void);
