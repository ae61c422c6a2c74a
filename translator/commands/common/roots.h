/* How a run joins earlier ones: which folders hold the support files and records of its output, and
 * which settings it has to take over. */
#pragma once

#include "commands/common/output.h"
#include "write/record.h"

/* A folder of the output that has, or gets, support files and a record. */
typedef struct Root {
    const char *folder;
    const Record *record;   /* As earlier runs have left it. */
    const Record *mirrored; /* That of the input's folder, if the output is a copy of it. */
    const char *source;     /* That folder. */
    const char *origin;     /* What the record calls it. */
    const char *old_origin; /* What it called it before one of the two was moved. */
} Root;

typedef struct Roots {
    Root *home; /* It holds all the others. */
    VEC(Root *) all;
    Map by_folder;           /* For each folder of the output, the nearest root. */
    Map destinations;        /* Path to ProjectFile. */
    Root *aliases;           /* Where cuda_to_hip.h goes, under --single-source. */
    Strings earlier_aliases; /* The headers of that name whose contents it takes over. */
} Roots;

/* Fills output->roots, locks the output and settles the settings. It is called before the survey,
 * and again after it. False after saying why the run cannot go on. */
bool settle_roots(Output *output);

Root *root_over(const Output *output, const char *path);

/* Whether the entry is of an output whose input has left the project. */
bool is_stale(const Output *output, const Root *root, const Entry *entry);

/* Whether translations of earlier runs stay there, and need their support files. */
bool keeps_translations(const Output *output, const Root *root);

/* Whether the run was given a folder that holds the resolved path. */
bool is_within_inputs(const Output *output, const char *path);
