/* What the parts of translate_ptx() share while they write one statement. */
#pragma once

#include "rules/ptx/translate.h"

typedef struct {
    Arena *arena;
    const AsmStatement *statement;
    const PtxPlace *place;
    const PtxStatement *current;
    PtxTranslation result;

    /* Operands are written where they are used, instead of being copied to registers first. */
    bool is_direct;
    Map taken_names;
    PtxVariables locals;
    bool has_failed;
} Emitter;

/* Only the first error of a statement is kept. Gives text that may stand for the failed part. */
PRINTF_LIKE(3) const char *fail(Emitter *emitter, DiagnosticId id, const char *pattern, ...);

/* Notes what a row of a table asks for. `subject` names the instruction or register. */
void follow_row(Emitter *emitter, const char *subject, const char *header, const Advice *advice);

/* The register that stands for an operand of the asm statement. */
const char *operand_register(const Emitter *emitter, const AsmOperand *operand);

/* An expression, in parentheses unless it can do without. */
const char *enclosed(Arena *arena, const char *code, Pieces expression);

/* ---- operands.c ---- */

const char *source_code(Emitter *emitter, PtxValue value);
const char *destination_code(Emitter *emitter, PtxValue value);

/* The elements of a list in braces, of a pair or of a vector register. */
Strings element_codes(Emitter *emitter, const PtxOperand *operand, bool is_destination);

/* `space` is "shared", "global" or the like. */
const char *address_code(Emitter *emitter, PtxValue address, const char *space);

/* Takes a video instruction's minus and part off a value, and gives them as in "-b0". */
const char *take_selector(Arena *arena, PtxValue *value);

/* ---- instructions.c ---- */

/* The call and the assignment of its result, without guard or semicolon. */
const char *call_code(Emitter *emitter, const PtxMatch *match);
