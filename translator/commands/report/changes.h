/* What a translation has changed in one file. */
#pragma once

#include "survey/project.h"

/* Counts the file's changed lines, and with `side_by_side` keeps them as rows of an HTML table. */
void record_changes(ProjectFile *file, Str original, Str translated, bool side_by_side);
