/* Fills a project with the files that a command line names. Each says what went wrong, if it fails.
 */
#pragma once

#include "survey/project.h"

/* Marks an output that lies within an input tree, so that no later run reads it. */
#define OUTPUT_MARK ".cu2hip-output"

/* Files and trees. Sets project->root to their common folder. */
bool add_paths(Project *project, Strings paths, const char *skipped_folder);

bool add_standard_input(Project *project);

/* The units of a compile_commands.json. Their -I and -D go into the settings. */
bool add_compile_commands(Project *project, Settings *settings, const char *build_folder);

/* After the survey of such units: the root is the folder that holds them and their headers. */
void find_root_of_units(Project *project);

/* Whether a pattern of --exclude matches the path or a folder on the way to it. */
bool is_excluded(const Settings *settings, const char *path);
