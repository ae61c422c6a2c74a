/* LLVM's IR as the text that clang prints: a line for each instruction, label and declaration.
 * The compiler that wrote it reads it back, so what no rewrite knows passes through unchanged. */
#pragma once

#include "base/text.h"

/* `  %result = opcode operands, !attachment !1` */
typedef struct {
    Str result; /* Empty if it has none. */
    Str opcode, operands;
    Str attachments; /* From their first comma. */
} Instruction;

/* False for any other line. */
bool read_instruction(Str line, Instruction *instruction);

/* The name, without '@', of the function that the line defines. Empty for any other line. */
Str defined_function(Str line);

bool defines_kernel(Str line);

/* Takes a word off the front, with the comma and the space after it. */
Str take_ir_word(Str *text);

/* The text up to the first `end`, and from after the first `start`. All of it, and none of it, if
 * there is no such part. */
Str text_before(Str text, const char *end);
Str text_after(Str text, const char *start);

void add_line(Buffer *buffer, Str line);

/* The text with each `old` as `new`. */
Str with_replaced(Arena *arena, Str text, const char *old, const char *new);
