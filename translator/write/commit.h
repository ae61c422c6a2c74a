/* Changes the files of a tree all at once. Each is first written as a draft. Then a journal lists
 * the drafts, and they take their places; if that is cut short, the next run finishes it. */
#pragma once

#include "base/drafts.h"

/* What is to become of one path. Paths are resolved. */
typedef struct {
    const char *path;
    const char *draft;    /* NULL if the file is right as it is, or is to go. */
    Hash before, after;   /* HASH_OF_NOTHING where there is no file. */
    const char *obstacle; /* A file or link that stands where the path needs a folder. */
} Step;
typedef VEC(Step) Steps;

/* The first part of the way from `root` to `path` that is there, but is no plain folder. */
const char *obstacle_between(Arena *arena, const char *root, const char *path);

/* Makes a draft if one is needed. It makes no folder and follows no link. Any thread may call it.
 */
bool prepare_step(Arena *arena, const char *root, const char *path, const Contents *contents,
                  Step *step);

/* Takes the steps in order. A file that is no longer what its step found is left alone. */
bool commit_steps(const char *root, Steps steps);

bool has_unfinished_commit(const char *root);
bool finish_commit(const char *root);

/* Waits until no other run writes in the folder, above it or below it, and keeps them out until
 * the next call, or the exit. */
void lock_tree(const char *folder);
