/* ccache sees neither our variables nor the device, yet must not give one GPU's object to another.
 */
#pragma once

#include "base/text.h"

bool is_under_ccache(void);

/* All that decides an object, besides the command line and the sources. NULL after trouble. */
const char *describe_target(Arena *arena, bool is_nvidia);

/* Adds that description to preprocessed text, in a file or else on standard output. */
bool mark_preprocessed_text(Arena *arena, bool is_nvidia, const char *output);

/* False, after giving the cure, if ccache is set up so that no mark would reach it. */
bool check_ccache_settings(Arena *arena);

/* Preprocessed text whose line markers do not name a folder that differs from user to user. */
Str without_paths_below(Arena *arena, Str text, const char *folder);
