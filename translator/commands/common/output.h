/* Where translations go: standard output, a file, a tree, a patch, or back into the inputs. */
#pragma once

#include "commands/common/options.h"
#include "survey/project.h"

typedef enum {
    OUTPUT_NOTHING,
    OUTPUT_STREAM, /* Standard output, a pipe or a device. */
    OUTPUT_FILE,
    OUTPUT_TREE,
    OUTPUT_PATCH,
    OUTPUT_IN_PLACE,
} OutputKind;

typedef struct {
    OutputKind kind;
    Project *project;
    const char *path; /* NULL for standard output. */
} Output;

/* Each says what went wrong, if it fails. */
bool choose_output(const Options *options, Output *output);

/* Once the inputs are known: makes the tree's folders, and refuses what would harm an input. */
bool prepare_output(const Output *output);

/* A Deliver whose context is the Output. */
bool deliver_to_output(void *output, ProjectFile *file, Str original, Str translated);

/* Writes the support headers and the other files. Inputs are replaced only if `all_is_well`. */
bool finish_output(const Output *output, bool all_is_well);
