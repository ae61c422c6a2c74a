/* The files that one file reaches through #includes, or that reach it. All files are put in an
 * order in which such a set is a few runs, so that a thousand units can share one umbrella header.
 */
#pragma once

#include "base/vec.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct ProjectFile ProjectFile;
typedef VEC(ProjectFile *) ProjectFiles;

typedef struct {
    ProjectFile *const *first, *const *end;
} FileRun;

typedef struct {
    const FileRun *runs; /* Ascending. A run of nothing follows them. */
    uint32_t run_count;
    size_t count;               /* Of files. */
    ProjectFile *const *holder; /* Where the file whose set this is stands in the order. */
} FileSet;

/* Points `file` at each file in turn, as vec_each() does. */
#define each_file_in(file, set)                                                                    \
    for (ProjectFile *const *file = (set)->count ? (set)->runs->first : NULL, /* NOLINT */         \
             *const *file##_end = (set)->count ? (set)->runs->end : NULL;                          \
         file; step_in_set(set, &(file), &file##_end))

const FileRun *run_up_to(const FileSet *set, ProjectFile *const *place);

static inline void step_in_set(const FileSet *set, ProjectFile *const **file,
                               ProjectFile *const **end)
{
    if (++*file < *end)
        return;

    const FileRun *next = run_up_to(set, *end);

    *file = next->first;
    *end = next->end;
}

/* Whether the set holds the file that has the other, of the same kind, as its own. */
bool set_holds(const FileSet *set, const FileSet *other);

/* Whether two sets of one kind have a file in common. */
bool sets_meet(const FileSet *set, const FileSet *other);

/* Of the kind that files have at that offset. */
FileSet set_of_files(Arena *arena, ProjectFiles files, size_t offset);
FileSet intersection_of(Arena *arena, const FileSet *set, const FileSet *other);

/* Gives each file, at that offset in it, the set of itself and all that `edges` lead to from it.
 * `edges` has a list for each file's index. */
void make_file_sets(Arena *arena, ProjectFiles files, const ProjectFiles *edges, size_t offset);
