/* What is found out about lockstep, for the whole project, before any file is rewritten. A kernel
 * in one file may call for a mend in another. */
#pragma once

#include "survey/project.h"
#include "unit/unit.h"

typedef struct {
    DiagnosticId id;
    TokenId site;
    const char *message;
    bool is_certain;
} Hazard;

typedef enum {
    MEND_TURNS,       /* The statements in `span` are run by `lanes` lanes at a time. */
    MEND_DECLARATION, /* The variable at `span.last`, which turns would hide, is declared before. */
    MEND_IDLE_ARM,    /* `span` is the barrier of an arm that only waits. */
    MEND_EARLY_EXIT,  /* `span` is an `if` whose arms must meet before one leaves. */
} MendKind;

typedef struct {
    MendKind kind;
    const ProjectFile *file;
    Span span;
    TokenId block; /* The brace around it. */
    int lanes;
} Mend;
typedef VEC(Mend) Mends;

typedef struct Verdict {
    VEC(Hazard) hazards;
    Mends mends;
    Strings open_names; /* Functions whose definitions or callers are in no file of the project. */
} Verdict;

/* Gives each file its verdict, if it has hazards or is to be mended. */
void judge_lockstep(Project *project, const UnitServices *services);

/* Of the roots in the unit's file. The mends may be for other files. */
Verdict judge_unit(Unit *unit);
