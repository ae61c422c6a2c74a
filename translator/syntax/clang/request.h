/* Has a worker parse a file, as far as the project shows how it is built. */
#pragma once

#include "syntax/clang/protocol.h"
#include "unit/unit.h"

/* Parses `main_file`, which is the unit's file or includes it. Where the worker fails, says so at
 * the token `question` and gives false, with an empty reply. */
bool request_parse(Unit *unit, TokenId question, const ProjectFile *main_file, Wish wish,
                   Reply *reply);

/* The files whose parses show the unit's code at its fullest, as many as a budget of bytes allows:
 * itself, or for a header its includers. Those that mention one of the names go first. */
ProjectFiles files_to_parse(const Unit *unit, Strings names);

/* The path under which clang knows a file. */
const char *path_for_clang(Arena *arena, const ProjectFile *file);
