/* Finds the project's macros, and expands them as a preprocessor would. */
#pragma once

#include "survey/project.h"

/* A token of an expansion. */
typedef struct {
    TokenKind kind;
    Str text;
    bool after_space;
    TokenId origin;         /* The token that it is, or NO_TOKEN if a macro's body gave it. */
    const Macro *pasted_in; /* The macro whose ## made it. */
    bool is_final;          /* It names a macro that was being expanded, and stays. */
} Piece;
typedef VEC(Piece) Pieces;

typedef VEC(const Macro *) Macros;
typedef VEC(Str) Names;

typedef struct {
    const ProjectFile *includer;
    const Inclusion *inclusion;
} RouteStep;

/* One of the ways in which a file is read; see readings.h. */
typedef struct {
    VEC(RouteStep) route; /* The #includes that lead to it, from the innermost on. */
    Macros chosen;        /* The definitions that the build's flags have picked. */
} Reading;

typedef enum { EITHER_COMPILER, HIP_COMPILER, HOST_COMPILER } Compiler;

/* A place from which macros are seen. */
typedef struct {
    Project *project;
    const ProjectFile *file;
    uint32_t offset;
    Pass pass;
    Compiler compiler;
    const Macro *preferred; /* To be expanded, rather than another definition of its name. */
    const Map *only;        /* If set, the names of the macros to expand; the others stay. */
    const Reading *reading; /* If set, includers count only as far as its route goes. */
    Names *looked_up;       /* If set, an expansion lists there the names that it asks about. */
} Viewpoint;

/* The definition that holds there, or NULL. Where a build's flags choose between several, gives
 * the one that holds without flags. `*liveness`, if asked for, says how sure that is. */
const Macro *find_macro(const Viewpoint *from, Str name, Liveness *liveness);

/* What is known of a name as a macro. */
typedef struct {
    const Macro *macro;     /* The definition that holds if the build defines nothing more. */
    const Macro *possible;  /* That one, or else one that flags could bring. */
    bool is_sure;           /* No flag changes that. */
    bool is_projects_own;   /* The project defines it under some condition, so no build is expected
                               to. */
    const char *open_macro; /* Where it is not sure: what it hangs on. */
    bool hangs_on_includer; /* Of a reading: a longer route could give another answer. */
} MacroState;

MacroState macro_state(const Viewpoint *from, Str name);

/* The definitions that flags could put in force there. The one without flags comes first. */
Macros possible_macros(Arena *arena, const Viewpoint *from, Str name);

/* Every definition that some build or pass may have in force there. */
Macros candidate_macros(Arena *arena, const Viewpoint *from, Str name);

#define ASM_KEYWORDS "asm __asm __asm__"

/* Fills the project's maps of macros that lead to something. */
void find_macro_families(Project *project);

/* A NUL must follow the text. */
Pieces lex_pieces(Arena *arena, Str text);
Pieces pieces_of_span(Arena *arena, const Source *source, Span span);
Str pieces_text(Arena *arena, Pieces pieces);

/* Expands fully, with # and ##. Fails on an expansion that is too large or too deep. */
bool expand_macros(Arena *arena, const Viewpoint *from, Pieces input, Pieces *output);

/* The value of an integer expression of literals, after its macros are expanded. */
bool constant_value(Arena *arena, const Viewpoint *from, Pieces expression, int64_t *value);
