/* What libclang reads before a file, in place of the toolkit's and the system's headers. */
#pragma once

#include "survey/project.h"
#include "syntax/clang/protocol.h"

/* It declares only what the file and its headers mention, since every line costs time. */
Str prelude_for(Arena *arena, const Project *project, const ProjectFile *main_file, Wish wish);
