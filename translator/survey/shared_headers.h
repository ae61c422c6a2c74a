/* Under --single-source, the project's headers that include cuda_to_hip.h for their includers. */
#pragma once

#include "survey/project.h"

/* Notes where a header first uses CUDA, outside every #if but its include guard. */
void note_first_cuda_use(ProjectFile *file, const Source *source);

/* Whether the file is sure to include cuda_to_hip.h once it is translated. */
bool brings_alias_header(const ProjectFile *file);
