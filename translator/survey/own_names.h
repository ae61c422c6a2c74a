/* A project's function whose name HIP's headers have taken gets a suffix. Files that are translated
 * later must follow suit, and learn of it from the files that were translated before. */
#pragma once

#include "survey/project.h"

#define OWN_SUFFIX "_own"

void note_own_names(ProjectFile *file, const Source *source);

bool was_renamed_before(const Project *project, const ProjectFile *file, Str name);
