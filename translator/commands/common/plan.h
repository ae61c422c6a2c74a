/* All that a run is to write and remove, checked against the records before any of it is done. */
#pragma once

#include "commands/common/output.h"

/* Where outputs of release 0.1 are kept when they are replaced, in case someone has edited them. */
#define BACKUP_FOLDER OWN_PREFIX "old"

typedef struct {
    Output *output;
    Arena *arena;
    Steps removals, writes;
    Map removed, written; /* The paths of each. */
    Buffer patch;         /* Under --diff, what the writes are instead. */
    size_t conflicts, backups;
} Plan;

/* Prepares the step for a file that cu2hip makes up: a support file or a record. */
bool prepare_text(Plan *plan, const char *path, Str text, Step *step);

/* These add to the plan. They name a file that is not cu2hip's to replace or remove. */
void plan_removal(Plan *plan, const char *path);
void check_step(Plan *plan, const Step *step, const ProjectFile *input);

void note_conflict(Plan *plan, const char *path, const char *reason);
