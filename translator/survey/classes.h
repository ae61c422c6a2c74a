/* Which of the project's types have objects that take work to make or to destroy, on the device. */
#pragma once

#include "survey/project.h"

/* Fills file->classes. */
void note_classes(ProjectFile *file, const Source *source);

/* Follows members, bases and aliases through the files that `from` reaches. */
bool is_constructed_class(const ProjectFile *from, Str name);
