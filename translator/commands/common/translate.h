/* The stages, from the files of a project to their translations. */
#pragma once

#include "survey/project.h"

/* Takes each source that is not mere context. It is called from several threads at once, and the
 * texts last only for the call. It gives false after saying what went wrong. */
typedef bool (*Deliver)(void *context, ProjectFile *file, Str original, Str translated);

/* The first half of translate_project(), for a caller that has to act between the two. */
void survey_for_translation(Project *project);

/* Surveys and translates, and fills project->findings. False after trouble with a file. */
bool translate_project(Project *project, Deliver deliver, void *context);
