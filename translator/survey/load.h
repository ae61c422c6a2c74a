/* From a file of the project to its tokens. */
#pragma once

#include "survey/project.h"

enum { MAX_SOURCE_MIB = 32 };

/* Gives NULL for a file that is to stay as it is: binary, beyond a limit, in UTF-16, or one of our
 * own headers. The first call records the finding, if any. Where reading fails, the file becomes
 * `is_unreadable`; where it is too large to hold, `bytes->data` is NULL. */
Source *load_source(Arena *arena, ProjectFile *file, Str *bytes);
