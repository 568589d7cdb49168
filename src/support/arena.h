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
char *arena_vprintf(Arena *arena, const char *format, va_list arguments) G_GNUC_PRINTF(2, 0);

// Hands `object` to the arena, which calls `destroy` on it when it is freed. Returns `object`.
void *arena_adopt(Arena *arena, void *object, GDestroyNotify destroy);
GPtrArray *arena_pointer_array(Arena *arena);
GArray *arena_array(Arena *arena, size_t element_size);
GHashTable *arena_table(Arena *arena, GHashFunc hash, GEqualFunc equal);
GHashTable *arena_string_table(Arena *arena);
// Its keys are pointers, or integers held as pointers.
GHashTable *arena_pointer_table(Arena *arena);
GString *arena_text(Arena *arena);
// Frees `text`, and keeps its characters.
char *arena_take_text(Arena *arena, GString *text);

#define ARENA_NEW(arena, Type, count) ((Type *)arena_allocate((arena), sizeof(Type) * (count)))
