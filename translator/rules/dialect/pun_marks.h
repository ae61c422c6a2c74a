/* Follows a pointer from its cast through variables and calls, and marks its type wherever memory
 * is reached through it. */
#pragma once

#include "lex/casts.h"
#include "lex/declared.h"
#include "unit/unit.h"

#define ALIASING_TYPE "cu2hip_aliasing"

/* For one file. Start with only `unit` set. */
typedef struct {
    Unit *unit;
    uint8_t *states; /* For each token. */
    Map functions;   /* Name to the parameter lists of its definitions. */
} PunMarks;

/* False if the pointer goes where it cannot be followed. */
bool mark_accesses(PunMarks *marks, const Cast *cast);

void mark_as_aliasing(PunMarks *marks, Span type);

/* So that a second translation decides as the first did. */
Span without_mark(const Source *source, Span type);
