/* Where translations go: standard output, a file, a tree, a patch, or back into the inputs. */
#pragma once

#include "commands/common/options.h"
#include "commands/common/translate.h"
#include "write/commit.h"

typedef enum {
    OUTPUT_NOTHING,
    OUTPUT_STREAM, /* Standard output, a pipe or a device. */
    OUTPUT_PATCH,
    OUTPUT_IN_PLACE,
    OUTPUT_FILE,
    OUTPUT_TREE,
} OutputKind;

typedef struct {
    OutputKind kind;
    Project *project;
    Options *options;
    const char *path;   /* NULL for standard output. */
    bool renames_files; /* The tree is no mirror of the inputs. */

    const char *base;   /* The resolved folder in which the files' relative paths start. */
    const char *locked; /* The folder from which other runs are kept out. */
    Step *steps;        /* For each file of the project, by its index. */
    struct Roots *roots;

    /* See earlier_runs.h. */
    Map records, records_over_inputs;
    VEC(const struct Record *) input_records;
    const char *warp_settled_by, *level_settled_by; /* A tree's folder, or "" for an option. */
} Output;

static inline bool writes_files(const Output *output)
{
    return output->kind >= OUTPUT_IN_PLACE;
}

static inline bool has_own_folder(const Output *output)
{
    return output->kind >= OUTPUT_FILE;
}

/* Each says what went wrong, if it fails. */
bool choose_output(Output *output);

/* Once the inputs are known: takes over the settings of earlier runs, surveys the project, and
 * finds each file's place. It refuses what would harm an input. */
bool prepare_output(Output *output);

/* A Deliver whose context is the Output. */
bool deliver_to_output(void *output, ProjectFile *file, Str original, Str translated);

/* Writes all files, or none. Inputs are replaced only if `all_is_well`. */
bool finish_output(Output *output, bool all_is_well);

/* ---- For its parts ---- */

/* Resolved, but for links within the output. */
const char *destination_of(Arena *arena, const Output *output, const ProjectFile *file);

bool prepare_output_of(Output *output, ProjectFile *file, const Contents *contents);

/* As a patch names a resolved path. */
const char *patch_path(Arena *arena, const Output *output, const char *path);
