/* Memory that is freed all at once: one arena lives for the run, and one for each file. */
#pragma once

#include <stddef.h>

/* Zero-initialise to make one. An arena belongs to one thread at a time. */
typedef struct {
    struct ArenaBlock *blocks;
    char *next;
    size_t left;
} Arena;

/* Gives zeroed memory. Where there is none, the run ends with a message and exit code 2. */
void *arena_alloc(Arena *arena, size_t size);
#define arena_new(arena, Type, count) ((Type *)arena_alloc(arena, sizeof(Type) * (count)))

/* Gives `size` bytes that start with the first `used` bytes of `old`; the rest is not zeroed. */
void *arena_grow(Arena *arena, const void *old, size_t used, size_t size);

void arena_free(Arena *arena);
