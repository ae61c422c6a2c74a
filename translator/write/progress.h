/* A progress bar on standard error, for a terminal. */
#pragma once

#include <stddef.h>

/* Any thread may call it. */
void show_progress(size_t done, size_t total);
void clear_progress(void);
