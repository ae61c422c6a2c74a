/* Fills a project with the files that a command line names. Each says what went wrong, if it fails.
 */
#pragma once

#include "survey/project.h"

/* Marks an output that lies within an input tree, so that no later run reads it. */
#define OUTPUT_MARK ".cu2hip-output"

#define STDIN_PATH "<stdin>"

/* Files and trees. Sets project->root to their common folder. */
bool add_paths(Project *project, Strings paths, const char *skipped_folder);

bool add_standard_input(Project *project);

/* For the units of a compilation database: the root holds them and the headers known so far. */
void find_root_of_units(Project *project);

/* Whether a pattern of --exclude matches the path or a folder on the way to it. */
bool is_excluded(const Settings *settings, const char *path);
