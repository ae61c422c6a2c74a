/* Tells whether contents have changed. Records keep these hashes, so the function is fixed: XXH3.
 */
#pragma once

#include "base/text.h"

typedef uint64_t Hash;

/* For a path with nothing at it, with a folder, and with what cannot be read. */
enum { HASH_OF_NOTHING, HASH_OF_FOLDER, HASH_UNKNOWN };

Hash hash_bytes(Str bytes);
Hash hash_link(const char *target);

/* Of the file or link that is there. */
Hash hash_path(const char *path);
