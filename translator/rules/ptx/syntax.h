/* PTX text as statements. Nothing here knows what an instruction means, and nothing nests: a
 * value is a run of tokens, and braces are statements of their own. */
#pragma once

#include "base/text.h"

typedef enum {
    PTX_END,
    PTX_NAME,        /* add, %laneid, p, _ */
    PTX_DOT_WORD,    /* .u32, .L2::128B; the text is without the dot. */
    PTX_ASM_OPERAND, /* %3 or %[name]; the text is "3" or "name". */
    PTX_NUMBER,
    PTX_STRING,
    PTX_SYMBOL,
} PtxTokenKind;

typedef struct {
    PtxTokenKind kind;
    Str text;
} PtxToken;
typedef VEC(PtxToken) PtxTokens;

/* A register with its selector, or a constant expression. */
typedef struct {
    const PtxToken *tokens;
    size_t count;
} PtxValue;

typedef enum {
    PTX_SCALAR,
    PTX_VECTOR,  /* {a, b} */
    PTX_ADDRESS, /* [a + 4] */
    PTX_PAIR,    /* d|p */
} PtxOperandKind;

typedef struct {
    PtxOperandKind kind;
    VEC(PtxValue) values; /* Never empty. */
} PtxOperand;

typedef enum {
    PTX_INSTRUCTION,
    PTX_DIRECTIVE,
    PTX_LABEL,
    PTX_OPEN,
    PTX_CLOSE,
} PtxStatementKind;

typedef struct {
    PtxStatementKind kind;
    PtxValue guard; /* What follows the @, if there is one. */
    Str name;       /* The opcode, the directive or the label. */
    VEC(Str) modifiers;
    VEC(PtxOperand) operands;
    bool is_malformed; /* Its operands could not be read. */
} PtxStatement;

typedef struct {
    VEC(PtxStatement) statements;
    bool has_semicolon;
} PtxProgram;

/* Ends with a PTX_END. Comments are dropped. */
PtxTokens lex_ptx(Arena *arena, Str text);

/* Takes any text. After a malformed statement it goes on at the next semicolon. */
PtxProgram parse_ptx(Arena *arena, Str text);

/* Such as "ld.global.u32". */
const char *ptx_spelling(Arena *arena, const PtxStatement *statement);

bool is_ptx_word_byte(char byte);

static inline bool is_ptx_symbol(const PtxToken *token, const char *symbol)
{
    return token->kind == PTX_SYMBOL && str_is(token->text, symbol);
}
