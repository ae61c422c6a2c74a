/* Path arithmetic. Only path_resolve() looks at the disk. */
#pragma once

#include "base/text.h"

const char *path_base(const char *path);

/* With its dot; empty where there is none. */
const char *path_extension(const char *path);

/* "." for a bare name. */
const char *path_folder(Arena *arena, const char *path);

/* An absolute `name` stands alone. */
const char *path_join(Arena *arena, const char *folder, const char *name);

/* Absolute, without links, "." or "..". The path's tail need not exist. */
const char *path_resolve(Arena *arena, const char *path);

/* For resolved paths: the part of `path` below `folder` ("" for the folder itself), or NULL. */
const char *path_below(const char *folder, const char *path);

/* For resolved paths: the deepest folder that holds both. */
const char *path_common(Arena *arena, const char *folder, const char *other);
