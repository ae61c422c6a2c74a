/* The objects that a linker's input holds. */
#pragma once

#include "base/text.h"

typedef VEC(Str) Objects;

/* Adds an object file's bytes, or those of each member of an archive, thin or not. They are mapped
 * and stay so. Other files, and absent ones, add nothing: the linker has the last word on them. */
void add_objects_in(Arena *arena, const char *path, Objects *objects);

/* By a shell pattern for its name. */
bool has_section(Str object, const char *pattern);
