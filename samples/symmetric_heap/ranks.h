/* Processes that can exchange a few bytes and wait for each other. The parent only passes messages
 * on and watches: it never starts a GPU driver, which its children could not inherit. */
#ifndef RANKS_H
#define RANKS_H

#include <stddef.h>

enum { MAX_RANKS = 16, MAX_MESSAGE = 512 };

typedef struct {
    int number;
    int count;
    int socket;
} Rank;

/* Runs `work` in `count` processes, and gives the exit code. If one ends early, so do the others.
 */
int run_ranks(int count, void (*work)(const Rank *));

/* Every rank gives `size` bytes, and gets those of all ranks, in their order. */
void all_gather(const Rank *rank, const void *own, size_t size, void *all);
void barrier(const Rank *rank);

#endif
