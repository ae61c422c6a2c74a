/* One file being translated, and all that a rule can do to it. A rule reads tokens and answers,
 * and records edits and diagnostics. It never touches text itself. */
#pragma once

#include "survey/macros.h"

typedef enum { ANSWER_UNKNOWN, ANSWER_NO, ANSWER_YES } Answer;

struct Unit;

/* What a unit needs of the layers above it. */
typedef struct {
    void (*apply_rules)(struct Unit *snippet);
    Answer (*is_projects_own)(struct Unit *unit, TokenId identifier);
} UnitServices;

typedef struct Unit {
    Arena *arena; /* Lives as long as this file's translation. */
    const Settings *settings;
    Project *project;
    ProjectFile *file;
    const Source *source;
    const UnitServices *services;

    struct Edits *edits;
    Map *searches; /* What file_has_text() has found. */
    struct LocalNames *local_names;
    struct PtxState *ptx;
    struct Syntax *syntax;       /* What libclang has answered; see syntax/clang/. */
    struct Outline *outline;     /* Of a file that nothing includes; see syntax/. */
    Map other_sources;           /* See source_of(). */
    Map functions_by_name;       /* See find_functions(). */
    Strings undefined_functions; /* Those that it has found only declared. */

    /* Of a snippet (see translate_snippet): the unit and the place that it stands for. */
    struct Unit *outer;
    TokenId outer_token;
} Unit;

/* ---- Where a token stands ---- */

/* Whether the token is compiled for AMD. A macro's body has the reach of its #define. */
Reach reach_at(const Unit *unit, TokenId token);

/* Whether it stands in an #if that chooses between the vendors. Such code is left alone. */
bool is_ported(const Unit *unit, TokenId token);

/* This searches the whole file once, so a rule may ask at every token. `text` must last. */
bool file_has_text(const Unit *unit, Str text);

/* Whether the file is a .cu file, is included by one, or has device code. */
bool is_read_by_nvcc(const Unit *unit);

/* Whether it is a .c file that nothing includes, or is included by one. */
bool is_read_as_c(const Unit *unit);

/* For find_macro(), expand_macros() and constant_value(), in the device pass. */
Viewpoint viewpoint_at(const Unit *unit, TokenId token);

/* The table's row for an identifier that is NVIDIA's name. NULL for any other token: a member, a
 * macro's parameter, or what the project itself declares or defines. */
const NameRow *cuda_name_at(Unit *unit, TokenId token);

/* The row by which a macro of this name is renamed: the project does not surely define it. */
const NameRow *renamed_macro(const Unit *unit, Str name);

/* Whether a file of the unit says `using namespace` of it. */
bool uses_namespace(const Unit *unit, Str name);

/* ---- Edits ----
 * Text has "\n" for line ends: they become the file's own, with a backslash inside a directive.
 * So write comments in the slash-star style. An edit supersedes the earlier ones within its span.
 * Edits of ported code are dropped. Under --single-source, nvcc still sees the original. */

void replace_tokens(Unit *unit, Span span, const char *text);
void remove_tokens(Unit *unit, Span span); /* With the blanks after them. */
void insert_before(Unit *unit, TokenId token, const char *text);
void insert_after(Unit *unit, TokenId token, const char *text);

/* As replace_tokens(), for text that means to nvcc what the original did. */
void respell_tokens(Unit *unit, Span span, const char *text);

/* Gives a name the spelling, the header and the diagnostic of its row. If the token is claimed, or
 * is a macro that pastes the name, an alias does the renaming. */
void apply_name_row(Unit *unit, TokenId token, const NameRow *row);

/* Keeps the later rules from renaming a token. Replacing it does too. */
void claim_token(Unit *unit, TokenId token);
bool is_claimed(const Unit *unit, TokenId token);

/* The span with the edits so far. */
const char *edited_text(const Unit *unit, Span span);

/* Runs every rule on text, such as a macro's expansion, as if it stood at the token. */
const char *translate_snippet(Unit *unit, TokenId token, Str text);

/* Has a header, "warp.h" of ours or "<hip/hip_fp16.h>", included before the token. */
void need_header(Unit *unit, TokenId token, const char *header);

/* Has a macro turn NVIDIA's spelling into the row's, for a name that no edit can reach. */
void need_alias(Unit *unit, TokenId token, const NameRow *row);

/* Names a flag, such as "-fgpu-rdc", in the closing summary. */
void need_compiler_flag(Unit *unit, TokenId token, const char *flag);

/* ---- Diagnostics ----
 * Nothing is said of dead or ported code, and what stands in a macro's body is said where the
 * macro is used. An error in a branch that hangs on a build's flags becomes a warning. */

typedef struct {
    DiagnosticId id;
    const char *cure;     /* NULL for the one in the table. */
    bool is_device_only;  /* The host pass does not mind it, as with PTX. */
    bool has_stand_in;    /* What stands there stops the compiler, if it is ever needed. */
    bool is_certain;      /* It is sure to go wrong, so a warning becomes an error. */
    bool is_about_ported; /* To be said of ported code too. */
} Report;

/* report(unit, token, (Report){.id = DIAG_NO_TWIN}, "...", ...) */
PRINTF_LIKE(4) void report(Unit *unit, TokenId token, Report what, const char *pattern, ...);
