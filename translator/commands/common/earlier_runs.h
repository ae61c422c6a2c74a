/* What the records of earlier runs say about this run's inputs and settings. */
#pragma once

#include "commands/common/output.h"
#include "write/record.h"

/* Reads each folder's record once. */
const Record *record_at(Output *output, const char *folder);

/* The record of the nearest translated tree that the inputs in this folder belong to, or NULL. */
const Record *record_over_inputs(Output *output, const char *folder);

/* Whether the record lists a translation below the folder that is still there. */
bool lists_file_below(const Record *record, const char *folder);

/* What went to standard output has no record, but states its settings. NULL for any other file. */
const Record *record_in_file(Arena *arena, const ProjectFile *file);

/* Makes the record's settings the run's. Says so, and gives false, if the run must have others. */
bool take_settings(Output *output, const Record *record);

/* The patterns of --exclude for a root's new record: this run's, and those that it took over. */
Strings exclusions_to_record(const Output *output, const Record *earlier);
