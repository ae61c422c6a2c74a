/* Path arithmetic. Only path_resolve() and shown_path() look at the disk. */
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

/* For resolved paths: the way from `folder` to `path`, such as "../x"; "." if they are one. */
const char *path_relative(Arena *arena, const char *folder, const char *path);

/* A resolved path for a message: from the current folder on, if it lies there. */
const char *shown_path(Arena *arena, const char *path);
