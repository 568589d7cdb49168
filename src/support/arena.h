// A bump allocator for one unit of work. Memory comes back zeroed and is released all at once.
// Running out of memory aborts, as it does everywhere in GLib.
#pragma once

#include <glib.h>
#include <stddef.h>

typedef struct Arena Arena;

Arena *arena_new(void);
void arena_free(Arena *arena);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Arena, arena_free)

void *arena_allocate(Arena *arena, size_t size) G_GNUC_MALLOC __attribute__((returns_nonnull));
void *arena_copy(Arena *arena, const void *data, size_t size) __attribute__((returns_nonnull));
char *arena_string(Arena *arena, const char *text, size_t length);
char *arena_printf(Arena *arena, const char *format, ...) G_GNUC_PRINTF(2, 3);

// Hands `object` to the arena, which calls `destroy` on it when it is freed. Returns `object`.
void *arena_adopt(Arena *arena, void *object, GDestroyNotify destroy);
GPtrArray *arena_pointer_array(Arena *arena);
GArray *arena_array(Arena *arena, size_t element_size);
GHashTable *arena_string_table(Arena *arena);

#define ARENA_NEW(arena, Type, count) ((Type *)arena_allocate((arena), sizeof(Type) * (count)))
