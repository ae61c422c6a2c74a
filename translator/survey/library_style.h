/* Names that are spelt as those of CUDA's libraries are, and that no table has. */
#pragma once

#include "survey/project.h"

/* Whether the token is such a name in code, and not a member or in a namespace. */
bool is_unlisted_library_name(const Source *source, TokenId token);

/* Lists in file->styled_names those that the file declares, or may. */
void note_styled_names(ProjectFile *file, const Source *source);
