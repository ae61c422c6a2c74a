#include "base/map.h"

struct MapEntry {
    Str key;
    uint32_t hash;
    void *value;
};

static struct MapEntry *slot_for(const Map *map, Str key, uint32_t hash)
{
    for (size_t at = hash;; at++) {
        struct MapEntry *entry = &map->entries[at & (map->capacity - 1)];

        if (!entry->value || (entry->hash == hash && str_equal(entry->key, key)))
            return entry;
    }
}

void *map_get_hashed(const Map *map, Str key, uint32_t hash)
{
    return map->count ? slot_for(map, key, hash)->value : NULL;
}

void *map_get(const Map *map, Str key)
{
    return map_get_hashed(map, key, str_hash(key));
}

bool map_next_key(const Map *map, size_t *at, Str *key)
{
    while (*at < map->capacity && !map->entries[*at].value)
        ++*at;
    if (*at == map->capacity)
        return false;
    *key = map->entries[(*at)++].key;
    return true;
}

static void grow(Arena *arena, Map *map)
{
    Map grown = {.count = map->count, .capacity = map->capacity ? 4 * map->capacity : 16};

    grown.entries = arena_new(arena, struct MapEntry, grown.capacity);
    for (size_t i = 0; i < map->capacity; i++)
        if (map->entries[i].value)
            *slot_for(&grown, map->entries[i].key, map->entries[i].hash) = map->entries[i];
    *map = grown;
}

void map_put(Arena *arena, Map *map, Str key, void *value)
{
    if (2 * map->count >= map->capacity)
        grow(arena, map);

    uint32_t hash = str_hash(key);
    struct MapEntry *entry = slot_for(map, key, hash);

    map->count += !entry->value;
    *entry = (struct MapEntry){key, hash, value};
}
