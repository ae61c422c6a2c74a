/* What the files of the rule for inline PTX share. */
#pragma once

#include "rules/ptx/translate.h"
#include "survey/readings.h"
#include "unit/unit.h"

/* A register that outlives its statement, and the innermost braces around it and its uses. */
typedef struct {
    const PtxVariable *variable;
    const Scope *scope;
} LastingRegister;

typedef struct PtxState {
    const Scope *function; /* The one that `registers` belongs to. */
    PtxRegisters *registers;
    VEC(LastingRegister) lasting;

    Map judged_macros; /* The names that have been looked at. */
    Map placed_macros; /* Those of them that must be expanded where they are used. */
    bool is_expanding;
} PtxState;

PtxState *ptx_state(Unit *unit);

/* ---- ptx_places.c: what surrounds a statement ---- */

typedef enum { IN_UNKNOWN_CODE, IN_HOST_DEVICE_CODE, IN_DEVICE_CODE } CodeKind;

CodeKind code_kind_at(Unit *unit, TokenId token);
bool is_outside_functions(Unit *unit, TokenId token);
PtxPlace ptx_place_at(Unit *unit, TokenId token);

/* The name of the innermost macro or function whose arguments hold the token, or NO_TOKEN. */
TokenId call_around(const Source *source, TokenId token);

/* g++ takes PTX in an inline function that it never calls, but would not take its translation. */
const char *hidden_from_host_compilers(const Unit *unit, TokenId token, const char *code);

void note_lasting_registers(Unit *unit, TokenId token, PtxVariables variables);
void declare_lasting_registers(Unit *unit);

/* Whether the statement is PTX, or an empty one that has PTX's constraints. */
bool is_for_nvidia(Arena *arena, const AsmStatement *statement, const PtxProgram *program,
                   CodeKind kind);

/* ---- ptx_macros.c: macros that make statements ---- */

/* asm in any spelling, also a macro's. */
bool is_asm_keyword(const Project *project, Str word);

/* Whether what stands in asm's parentheses means the same wherever a macro may bring it. */
bool stands_alone(Arena *arena, Pieces inside);

/* Expands the use of a macro at the token, if its PTX needs that. Gives the last token used up. */
TokenId expand_ptx_macro(Unit *unit, TokenId token);

/* ---- ptx_meanings.c: macros that are not the same wherever the file is read ---- */

typedef struct {
    Viewpoint from;
    Pieces inside; /* What stands in asm's parentheses, with the macros that make PTX expanded. */
    const char *test; /* The condition by which the compiler knows it; NULL if there is none. */
} Meaning;

typedef struct {
    VEC(Meaning) each;
    Readings readings;
} Meanings;

Meanings meanings_of(Unit *unit, TokenId keyword, Pieces inside);

/* `only` is as in a Viewpoint. */
Readings readings_at(Unit *unit, TokenId token, const Map *only, Pieces text);

/* For where only the first reading is translated. */
void report_lost_readings(Unit *unit, TokenId token, const Readings *readings);
void report_unseen_readings(Unit *unit, TokenId token, const Readings *readings);

/* ---- ptx_conditions.c: #if within a statement ---- */

typedef struct {
    Pieces pieces;
    const char *open_macro; /* Of any but the first: a macro that could make it the one. */
} Variant;
typedef VEC(Variant) Variants;

/* The tokens that the device pass sees of the span, and then what other flags could make of it. */
Variants variants_of(Unit *unit, Span span);

typedef struct {
    Span span;     /* The arm's own tokens. */
    Pieces inside; /* What stands in asm's parentheses where it is taken. */
} StatementArm;
typedef VEC(StatementArm) StatementArms;

/* Empty unless the parentheses hold just one #if, which has an #else, and tokens in each arm. */
StatementArms arms_of_statement(Unit *unit, Span parentheses);

/* ---- inline_ptx.c ---- */

/* The span as it was written, in a comment. */
const char *original_in_comment(const Unit *unit, Span span);
