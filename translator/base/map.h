/* A hash table from text to pointers, in an arena. Zero-initialise to make one. */
#pragma once

#include "base/text.h"

typedef struct {
    struct MapEntry *entries;
    size_t count, capacity;
} Map;

/* Gives NULL for a key that is not there. */
void *map_get(const Map *map, Str key);
void *map_get_hashed(const Map *map, Str key, uint32_t hash);

/* Gives each key in turn, in no order. `*at` starts at 0. */
bool map_next_key(const Map *map, size_t *at, Str *key);

/* The key is not copied. The value is not NULL. */
void map_put(Arena *arena, Map *map, Str key, void *value);
