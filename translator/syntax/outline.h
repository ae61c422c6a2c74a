/* What a file offers to device code, as trees: its functions and its constants. A header's is made
 * once and shared by all threads, so that a helper can be followed into another file. */
#pragma once

#include "syntax/tree.h"
#include "unit/unit.h"

typedef struct Outline {
    Arena *arena; /* Its own, or that of the only unit that needs it. */
    Arena own_arena;
    Functions functions; /* Those for the device, and those with lambdas for it. */
    Map function_by_name;
    Map constants; /* Name to Node. A name with several values has a NODE_OTHER. */
    Map uncalled;  /* The names that stand somewhere as a value, and so may be a function's address.
                    */
    Map shared;    /* The names of __shared__ variables outside functions. */
} Outline;

TreeSource tree_source_of(const Unit *unit);

/* Lexes a file again, into `arena`. The result has no arena for trees yet. */
TreeSource reread_file(Arena *arena, Project *project, const ProjectFile *file);

/* Of the unit's file, or of a header that it reaches. The unit is no snippet. */
const Outline *outline_of(Unit *unit, ProjectFile *file);

/* Whether the outline of the unit would hold a function. */
bool has_device_code(const Unit *unit);
