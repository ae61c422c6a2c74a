/* The rows of tables/ptx/, as the build embeds them, and the search for a statement's row.
 * The head of instructions.tsv explains the cells. */
#pragma once

#include "rules/ptx/syntax.h"
#include "tables/tables.h"

typedef enum {
    GROUP_FLAG, /* Passed to the function. */
    GROUP_HINT, /* Accepted and dropped. */
    GROUP_TYPE, /* A template argument. Types keep their order. */
    GROUP_REST, /* Any other modifiers. */
} PtxGroupKind;

/* One choice among modifiers. */
typedef struct {
    PtxGroupKind kind;
    bool is_optional;
    const char *words;
} PtxGroup;

enum { PTX_MOST_GROUPS = 32 };

typedef struct {
    const char *opcode;
    const PtxGroup *groups;
    size_t group_count;
    const char *operands; /* A letter for each; NULL for any. */
    size_t least_operands;
    const char *function; /* NULL where AMD has nothing for the instruction. */
    const char *header;
    const Advice *advice;
} PtxRow;

typedef struct {
    const char *name;
    const char *code; /* NULL where AMD has nothing for the register. */
    const char *header;
    const Advice *advice;
} PtxSpecialRegister;

extern const PtxRow ptx_rows[];
extern const PtxSpecialRegister ptx_special_registers[];
extern const size_t ptx_rows_count, ptx_special_registers_count;

typedef struct {
    const PtxRow *row; /* NULL if none fits. */
    VEC(Str) types, flags;
} PtxMatch;

/* The first row that takes the instruction's modifiers and the shapes of its operands. */
PtxMatch match_ptx_row(Arena *arena, const PtxStatement *instruction);

bool is_ptx_opcode(Str name);

/* `name` is as "%tid.x". */
const PtxSpecialRegister *find_special_register(Str name);

/* Whether the text is surely PTX, and not the assembly of a CPU or of an AMD GPU. */
bool looks_like_ptx(Arena *arena, const PtxProgram *program);
bool looks_like_amd_assembly(const PtxProgram *program);
