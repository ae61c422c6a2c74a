/* Loaded code objects, and the instructions that have been decoded from them. */
#pragma once

#include "wave.h"

enum { CONSTANT_BUCKETS = 256 };

struct Code {
    const Target *target;
    uint8_t *elf;
    size_t elf_size;
    uint64_t base, size;
    Instruction *_Atomic *instructions; /* one for each four bytes, made when first asked for */
    struct Block *blocks;
    struct Constant *constants[CONSTANT_BUCKETS];
    Code *next;
};

/* Held while decoding, and for any call of comgr. It may be taken again by its holder. */
void lock_code(void);
void unlock_code(void);

/* Returns NULL if no code object holds the address. `likely` may be NULL. */
Instruction *instruction_at(Code *likely, uint64_t address);

/* Zeroed memory that lasts as long as the code object. Needs the lock. */
void *code_allocate(Code *code, size_t bytes);
/* A lasting copy of two rows, shared with any that are equal. Needs the lock. */
const uint32_t *code_constant(Code *code, Row rows[2]);

/* The symbol of the function that holds an address, or "?". */
const char *function_at(const Code *code, uint64_t address);

/* decode.c: what a new instruction runs. It decodes the instruction, and then runs that. */
Action decode_and_run;
void decode(Instruction *instruction);
