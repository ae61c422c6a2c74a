/* Spreads independent tasks over threads. */
#pragma once

#include <stddef.h>

/* Calls task(context, index) for each index below `count`, and waits for all. */
void parallel_for(int jobs, size_t count, void (*task)(void *context, size_t index), void *context);

int count_processors(void);
