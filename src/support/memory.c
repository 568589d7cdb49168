#include "support/memory.h"

#include <glib.h>
#include <unistd.h>

static size_t own_memory(pid_t process) {
  g_autofree char *path = g_strdup_printf("/proc/%d/statm", process), *text = NULL;
  if (!g_file_get_contents(path, &text, NULL, NULL))
    return 0;
  enum { MAPPED, RESIDENT, OF_FILES, FIELDS };
  size_t pages[FIELDS];
  char *next = text;
  for (int i = 0; i < FIELDS; i++)
    pages[i] = g_ascii_strtoull(next, &next, 10);
  return (pages[RESIDENT] - MIN(pages[RESIDENT], pages[OF_FILES])) * (size_t)sysconf(_SC_PAGESIZE);
}

size_t memory_held(pid_t process) {
  size_t most = own_memory(process);
  g_autofree char *path = g_strdup_printf("/proc/%d/task/%d/children", process, process), *children = NULL;
  if (!g_file_get_contents(path, &children, NULL, NULL))
    return most;
  char *next = children;
  for (pid_t child; (child = (pid_t)g_ascii_strtoll(next, &next, 10)) > 0;) {
    size_t held = memory_held(child);
    most = MAX(most, held);
  }
  return most;
}
