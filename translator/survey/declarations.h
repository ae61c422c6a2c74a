/* Finds where the project declares a name that a table has too. */
#pragma once

#include "survey/project.h"

/* Whether the identifier is being declared. If so, fills in the kind and the scope. */
bool read_declaration(const Source *source, TokenId name, Declaration *declaration);

/* Fills the file's declarations, but for local ones, and its namespace aliases. */
void note_declarations(ProjectFile *file, const Source *source);

/* Adds a declaration that stands at a token. The texts are copied. */
void add_declaration(ProjectFile *file, const Source *source, TokenId at, Declaration declaration);

/* Sets `hides_cuda_name`, once the branches are settled. */
void decide_ownership(Project *project);

static inline Liveness liveness_of_declaration(const Declaration *declaration)
{
    return liveness_of(reach_of_branch(declaration->file, declaration->branch));
}
