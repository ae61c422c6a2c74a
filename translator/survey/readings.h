/* A file may be read several times with other macros: once for each #include that leads to it, and
 * for each choice that a build's flags make. This finds the readings that matter to some text. */
#pragma once

#include "survey/macros.h"

typedef struct {
    VEC(Viewpoint) each;    /* One for each distinct expansion; never empty. */
    bool differ_by_route;   /* One build may have several, since they hang on the #includes. */
    const char *deciding;   /* Where there are several: a macro that makes the difference. */
    const char *flag;       /* A macro of the build's flags that chooses among them. */
    const char *overridden; /* A macro that flags may give a text which no file shows. */
    bool may_lack_some;     /* An #include that is not followed may give another. */
} Readings;

/* `branch` is the arm of an #if in which the text stands. */
Readings readings_of(Arena *arena, const Viewpoint *from, uint32_t branch, Pieces text);
