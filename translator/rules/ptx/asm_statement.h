/* GNU C's asm statement, taken apart: asm volatile("text" : outputs : inputs : clobbers). */
#pragma once

#include "survey/macros.h"

typedef struct {
    Str name;        /* As in [name] "r"(x). */
    char constraint; /* Its letter, or 0 for an input that is tied to an output. */
    size_t tied_to;
    bool is_output, is_input;
    Pieces expression;

    /* Filled in by whoever knows the source around. */
    const char *code;   /* The expression, translated. */
    bool is_repeatable; /* Evaluating it twice does no harm. */
    const char *value;  /* Of a constant, where it is known: what nvcc would write. */
} AsmOperand;

typedef struct {
    Pieces text; /* String literals, or macros that make them. */
    VEC(AsmOperand) operands;
    bool clobbers_memory;
} AsmStatement;

/* Reads what stands between the parentheses. False where a macro stands for operands. */
bool read_asm_statement(Arena *arena, Pieces inside, AsmStatement *statement);

/* The bytes of adjacent string literals. False if any piece is something else. */
bool join_strings(Arena *arena, Pieces pieces, Str *text);

/* The text as the assembler gets it, except that operands stay %0, %1... unless a constant is part
 * of a word, as in "x%1". `*unknown` is set to such a constant that has no known value. */
Str asm_text(Arena *arena, const AsmStatement *statement, Str text, const AsmOperand **unknown);

/* By number or by name. */
const AsmOperand *find_asm_operand(const AsmStatement *statement, Str reference);

static inline bool is_constant_operand(const AsmOperand *operand)
{
    return operand->constraint == 'n' || operand->constraint == 'C';
}

/* The index of the bracket that closes the one at `open`, or pieces.count. */
size_t closing_piece(Pieces pieces, size_t open);

static inline Pieces pieces_between(Pieces pieces, size_t start, size_t end)
{
    return (Pieces){pieces.items + start, end - start, 0};
}

static inline bool piece_is(Pieces pieces, size_t index, const char *text)
{
    return index < pieces.count && str_is(pieces.items[index].text, text);
}
