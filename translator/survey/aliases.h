/* Other names of vector types, however many steps away. */
#pragma once

#include "survey/project.h"

/* Adds a declaration for each alias and each derived class. */
void note_links(ProjectFile *file, const Source *source);

/* Whether some definition of the name leads to a vector type. An alias in a class counts only if
 * the name `may_be_member`. */
bool may_stand_for_vector(const Project *project, const ProjectFile *file, Str name,
                          bool may_be_member);

/* A vector type that an alias surely stands for at that offset of the file, or one of its length.
 * Else empty. */
Str vector_behind_alias(const Project *project, const ProjectFile *file, Str name, uint32_t offset);
