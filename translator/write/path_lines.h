/* Paths in the line-based files that cu2hip keeps in a tree. */
#pragma once

#include "base/text.h"

/* Adds the path and ends the line. Backslashes and line ends within it are escaped. */
void add_path_line(Buffer *text, const char *path);

/* Takes the next line off `rest`, whichever way it ends. */
bool take_line_of(Str *rest, Str *line);

const char *unescaped_path(Arena *arena, Str written);

/* The path within a folder. NULL if what is written could lead out of it, or into a repository. */
const char *path_within(Arena *arena, const char *folder, Str written);

/* Takes a hash and the space after it off `rest`. */
bool take_hash(Str *rest, uint64_t *hash);
