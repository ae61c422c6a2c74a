/* Where cu2hip unpacks what it has embedded. */
#pragma once

#include "base/text.h"

/* An absolute path, or NULL after saying why there is none. */
const char *user_cache_folder(Arena *arena);
