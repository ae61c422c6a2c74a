/* What one pass over a whole parse finds: where threads start, and the functions that no call
 * names. Runs in a worker. */
#pragma once

#include "syntax/clang/cursors.h"

typedef struct {
    Arena *arena;
    CXFile subject, prelude;
    Cursors roots;     /* The subject's functions and lambdas for the device. */
    Cursors launchers; /* The functions that launch a kernel of the subject. */
    Cursors constructors, destructors, virtual_methods;
    Cursors pointed_to; /* The functions whose address is taken. */
} Catalogue;

/* Fills the lists. */
void fill_catalogue(Catalogue *catalogue, CXTranslationUnit parse);

bool is_subject(const Catalogue *catalogue, CXFile file);

static inline bool is_in_subject(const Catalogue *catalogue, CXCursor cursor)
{
    return is_subject(catalogue, file_of(cursor));
}

/* Whether the project declares it, rather than the prelude or clang itself. */
bool is_of_project(const Catalogue *catalogue, CXCursor declaration);

/* The null cursor if the class has none of its own. */
CXCursor destructor_of(const Catalogue *catalogue, CXCursor class);

/* For a constructor that `using Base::Base` brings, that of the base. Else the cursor itself. */
CXCursor original_constructor(const Catalogue *catalogue, CXCursor callee);

/* What a virtual call of the method may run. */
Cursors overriders_of(const Catalogue *catalogue, CXCursor method);

/* What a pointer to a function of this type may point to. */
Cursors targets_of_type(const Catalogue *catalogue, CXType function);
