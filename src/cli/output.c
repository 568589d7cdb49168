#include "cli/cli.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

bool wants_colour(int descriptor) {
  const char *no_colour = g_getenv("NO_COLOR");
  return isatty(descriptor) && !(no_colour && *no_colour) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}

void flush_diagnostics(Invocation *invocation) {
  (void)fputs(invocation->diagnostics->text->str, stderr);
  g_string_truncate(invocation->diagnostics->text, 0);
}

bool write_large_output(Invocation *invocation, Contents contents) {
  flush_diagnostics(invocation);
  if (invocation->output)
    return write_contents(invocation->output, contents, invocation->diagnostics);
  return stream_contents(stdout, contents) ||
         FAIL(invocation->diagnostics, NO_SPAN, "cannot write to standard output: %s", g_strerror(errno));
}

bool write_output(Invocation *invocation, const GString *text) {
  return write_large_output(invocation, contents_of_string(text));
}
