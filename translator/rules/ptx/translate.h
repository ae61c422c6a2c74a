/* Turns one asm statement of PTX into C++ that calls the support headers ptx*.h. */
#pragma once

#include "rules/ptx/asm_statement.h"
#include "rules/ptx/registers.h"
#include "rules/ptx/table.h"

/* Where the statement stands. */
typedef struct {
    PtxRegisters *registers; /* Of the function around. */
    uint32_t branch, scope;
    bool is_in_kernel;         /* Directly, so that to return is to end the thread. */
    bool is_in_macro_argument; /* A comma outside parentheses would split it. */
    const char *new_line;      /* With the statement's indentation; NULL to stay on one line. */
} PtxPlace;

typedef struct {
    DiagnosticId id;
    const char *message;
    const char *cure; /* NULL for the diagnostic's own. */
} PtxRemark;

typedef struct {
    const char *code; /* A statement without its semicolon; NULL after an error. */
    Strings headers;
    VEC(PtxRemark) remarks;
    const char *culprit;  /* After an error: the instruction that has it. */
    PtxVariables lasting; /* What it uses of the function's variables. */
    bool is_across_warp;
    bool needs_place; /* Its meaning hangs on the code around it. */
} PtxTranslation;

PtxTranslation translate_ptx(Arena *arena, const AsmStatement *statement, const PtxProgram *program,
                             const PtxPlace *place);
