/* Where cu2hip unpacks what it has embedded. Cleaners and crashes damage such files. */
#pragma once

#include "base/text.h"

/* An absolute path, or NULL after saying why there is none. */
const char *user_cache_folder(Arena *arena);

/* A line with a hash for each file and folder below the folder, but for those named `but`. */
Str list_contents(Arena *arena, const char *folder, const char *but);

/* Whether each of them is still as listed, or has been replaced by keep_sealed(). */
bool holds_contents(Arena *arena, const char *folder, Str listing);

/* For a file that is made on demand: copies it into the cache, with a mark by which is_sealed()
 * tells that it is whole. */
bool keep_sealed(Arena *arena, const char *made, const char *path);
bool is_sealed(Arena *arena, const char *path);
