/* Execution spaces that macros stand for, as in `#define HD __host__ __device__`. */
#pragma once

#include "survey/macros.h"

/* What the pieces say once they are expanded. */
unsigned spaces_of_pieces(Arena *arena, const Viewpoint *from, Pieces pieces);

/* Brings the marks of a file's scopes up to date with the project's macros. */
void mark_spaces(Project *project, const ProjectFile *file, Source *source);
