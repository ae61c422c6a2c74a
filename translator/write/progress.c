#include "write/progress.h"

#include <stdio.h>

enum { WIDTH = 30 };

void show_progress(size_t done, size_t total)
{
    static const char filled[WIDTH + 1] = "##############################";

    /* A line for each hundredth is all that an eye can follow. */
    if (done * 100 / total != (done - 1) * 100 / total)
        fprintf(stderr, "\r[%-*.*s] %zu of %zu files", WIDTH, (int)(done * WIDTH / total), filled,
                done, total);
}

void clear_progress(void)
{
    fputs("\r\033[K", stderr);
}
