/* Growable arrays in an arena. Zero-initialise to make one. Pushing may move the items. */
#pragma once

#include "base/arena.h"

#include <stdlib.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

#define VEC(Type)                                                                                  \
    struct {                                                                                       \
        Type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

static inline void *vec_with_room(Arena *arena, void *items, size_t count, size_t *capacity,
                                  size_t item_size)
{
    if (count < *capacity)
        return items;
    *capacity = count ? 2 * count : 4;
    return arena_grow(arena, items, count * item_size, *capacity * item_size);
}

/* The item is not to read or change the vector. */
#define vec_push(arena, vec, ...)                                                                  \
    ((vec)->items =                                                                                \
         vec_with_room(arena, (vec)->items, (vec)->count, &(vec)->capacity, sizeof *(vec)->items), \
     (vec)->items[(vec)->count] = (__VA_ARGS__), (void)(vec)->count++)

#define vec_last(vec) (&(vec)->items[(vec)->count - 1])

/* Points `item` at each item in turn. The body is not to push. */
#define vec_each(item, vec)                                                                        \
    for (__typeof__(&*(vec)->items) item = (vec)->items; /* NOLINT(bugprone-macro-parentheses) */  \
         (item) && (item) < (vec)->items + (vec)->count; (item)++)

#define vec_sort(vec, compare)                                                                     \
    ((vec)->count ? qsort((vec)->items, (vec)->count, sizeof *(vec)->items, compare) : (void)0)

typedef VEC(const char *) Strings;
