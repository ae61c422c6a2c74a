#include "base/arena.h"

#include <stdalign.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#ifdef __SANITIZE_ADDRESS__
enum { BLOCK_SIZE = 0 }; /* A block for each allocation lets ASan see overruns. */
#else
enum { BLOCK_SIZE = 4096 };
#endif

struct ArenaBlock {
    struct ArenaBlock *next;
    alignas(max_align_t) char bytes[];
};

/* A page fault for every 4 KiB costs a large file a quarter of its time. */
static void prefer_huge_pages(char *start, size_t size)
{
    const size_t huge_page = 2 << 20, lead = -(uintptr_t)start & (huge_page - 1);

    if (size >= 2 * huge_page)
        madvise(start + lead, (size - lead) & ~(huge_page - 1), MADV_HUGEPAGE);
}

static char *add_block(Arena *arena, size_t size)
{
    struct ArenaBlock *block = malloc(sizeof *block + size);

    if (!block) {
        fputs("cu2hip: error: out of memory\n", stderr);
        exit(2);
    }
    prefer_huge_pages(block->bytes, size);
    block->next = arena->blocks;
    arena->blocks = block;
    return block->bytes;
}

static void *take(Arena *arena, size_t size)
{
    if (size + 1 > BLOCK_SIZE / 4)
        return add_block(arena, size);

    size = (size + alignof(max_align_t)) & ~(alignof(max_align_t) - 1);
    if (size > arena->left) {
        arena->next = add_block(arena, BLOCK_SIZE);
        arena->left = BLOCK_SIZE;
    }
    arena->next += size;
    arena->left -= size;
    return arena->next - size;
}

void *arena_alloc(Arena *arena, size_t size)
{
    return memset(take(arena, size), 0, size);
}

void *arena_grow(Arena *arena, const void *old, size_t used, size_t size)
{
    void *grown = take(arena, size);

    return used ? memcpy(grown, old, used) : grown;
}

void arena_free(Arena *arena)
{
    while (arena->blocks) {
        struct ArenaBlock *block = arena->blocks;

        arena->blocks = block->next;
        free(block);
    }
    *arena = (Arena){0};
}
