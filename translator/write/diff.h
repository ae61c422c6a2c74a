/* Which lines a translation changes. */
#pragma once

#include "base/text.h"

typedef VEC(Str) Lines;

/* Lines `old_start` to `old_end`, counted from 0 and without the latter, give way to the new. */
typedef struct {
    size_t old_start, old_end, new_start, new_end;
} Change;

typedef struct {
    Lines old_lines, new_lines; /* With their line ends. */
    VEC(Change) changes;
} Diff;

Diff diff_lines(Arena *arena, Str before, Str after);

/* A unified diff that `git apply` takes. A new file has no `before.data`. */
void add_patch(Buffer *patch, const char *path, Str before, Str after);
