#include "support/digest.h"

#include <string.h>

GChecksum *checksum_new(Arena *arena) {
  return arena_adopt(arena, g_checksum_new(G_CHECKSUM_SHA256), (GDestroyNotify)g_checksum_free);
}

void checksum_add_text(GChecksum *sum, const char *text) {
  g_checksum_update(sum, (const guchar *)(text ? text : ""), text ? (gssize)strlen(text) + 1 : 1);
}

// Seven bits to a byte, since most numbers are small and the time goes by the byte.
void checksum_add_number(GChecksum *sum, int64_t number) {
  guchar bytes[10];
  gssize count = 0;
  uint64_t rest = (uint64_t)number << 1 ^ (number < 0 ? UINT64_MAX : 0);
  for (; rest > 0x7F; rest >>= 7)
    bytes[count++] = (guchar)(rest | 0x80);
  bytes[count++] = (guchar)rest;
  g_checksum_update(sum, bytes, count);
}
