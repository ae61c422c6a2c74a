/* The survey: what the project itself declares, defines and includes, and which of its branches
 * are compiled. It ends before any file is rewritten, so that no result depends on their order. */
#pragma once

#include "survey/project.h"

/* A file that cannot be read becomes `is_unreadable`. */
void survey_project(Project *project);

/* ---- Its parts ---- */

/* Finds the project's file for each #include of these files. Headers that were not
 * among the inputs are added. */
void resolve_includes(Project *project, ProjectFiles files);

/* Fills `reaches`, `reached_by` and `is_fragment`. */
void link_files(Project *project);

/* Gives each header the reach of its #includes. False if every file is live. */
bool find_reach_of_headers(Project *project);

/* Gives the file's branches their reach, up to this one. */
void settle_branches(Project *project, ProjectFile *file, uint32_t last);

/* Excludes the files of libraries that support HIP by themselves. */
void spare_hip_libraries(Project *project);
