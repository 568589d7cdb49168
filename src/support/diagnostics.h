// Collects errors and warnings as finished text: `file:line:col: error: ...`, the line, and a caret.
// The caller decides where `text` goes.
#pragma once

#include "support/source.h"
#include "support/style.h"

typedef struct {
  GString *text;
  const Palette *palette;
  unsigned errors;
  gboolean warnings_are_errors;
} Diagnostics;

// A span without a source gives a message without a position.
#define NO_SPAN ((Span){0})

Diagnostics *diagnostics_new(Arena *arena, bool colour);

void diagnose_error(Diagnostics *diagnostics, Span span, const char *format, ...) G_GNUC_PRINTF(3, 4);
void diagnose_warning(Diagnostics *diagnostics, Span span, const char *format, ...) G_GNUC_PRINTF(3, 4);
void diagnose_note(Diagnostics *diagnostics, Span span, const char *format, ...) G_GNUC_PRINTF(3, 4);

// Reports an error and is false, so that a parser can write `return FAIL(...)`.
#define FAIL(diagnostics, span, ...) (diagnose_error((diagnostics), (span), __VA_ARGS__), false)

// Reports the character at `at` as one that the language has no use for.
void diagnose_stray_character(Diagnostics *diagnostics, const Source *source, const char *at);
