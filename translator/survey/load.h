/* From a file of the project to its tokens. */
#pragma once

#include "survey/project.h"

enum { MAX_SOURCE_MIB = 32 };

/* The bytes that the survey has read. If the file no longer holds them, this says so once, and
 * gives false; the run is then to write nothing. */
bool read_as_surveyed(Arena *arena, ProjectFile *file, Str *bytes);

/* Once the file's reach is known: records why it could not be translated, if that matters. */
void say_refusal(const Settings *settings, ProjectFile *file);

/* Gives NULL for a file that is to stay as it is: binary, beyond a limit, in UTF-16, or one of our
 * own headers. Where reading fails, the file becomes
 * `is_unreadable`; where it is too large to hold, `bytes->data` is NULL. */
Source *load_source(Arena *arena, ProjectFile *file, Str *bytes);
