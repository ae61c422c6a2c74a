/* An instruction as the disassembler prints it, and the families that make an Instruction of it. */
#pragma once

#include "wave.h"

enum { MAX_TEXT = 256, MAX_MODIFIERS = 12 };

typedef struct {
    Operand operand;
    enum { INLINE_INTEGER, INLINE_REAL, LITERAL } spelling; /* of a constant */
    double real;
    bool is_null;
} Argument;

typedef struct {
    const char *name, *value;
    bool taken;
} Modifier;

typedef struct Text Text;
struct Text {
    const Target *target;
    const uint32_t *words; /* the encoding */
    char name[64];         /* without the encoding's suffix */
    Argument argument[MAX_OPERANDS];
    unsigned arguments;
    Modifier modifier[MAX_MODIFIERS];
    unsigned modifiers;
    Text *second; /* of a dual instruction */
    char buffer[MAX_TEXT];
};

/* Fills all but `target`, `words` and `second`. Returns false if there is no room. */
bool text_parse(Text *text, const char *line, size_t length);

/* A modifier that no family takes makes the instruction unmodelled. */
const char *take_word(Text *text, const char *name);
bool take_flag(Text *text, const char *name);
int take_number(Text *text, const char *name, int otherwise);
/* Packs [a,b,c] with `bits` for each element, the first lowest. */
uint32_t take_list(Text *text, const char *name, unsigned bits, uint32_t otherwise);

/* Gives a constant the bits that an operand of `type` sees. */
Operand as_source(const Argument *argument, Type type);
Operand as_result(const Argument *argument, Type type);

bool starts_with(const char *text, const char *prefix);
/* Removes the first `part` from `name`, and says whether there was one. */
bool remove_part(char *name, const char *part);
/* `words` are parted by spaces. */
bool is_among(const char *name, const char *words);

/* Each returns the function that runs the instruction, or NULL if it is not one of its own. */
typedef Action *Family(Text *text, Instruction *instruction);
Family prepare_control, prepare_scalar, prepare_cross_lane, prepare_matrix, prepare_vector,
    prepare_memory;

/* Returns NULL if the text has no DPP modifier. */
LaneMap *take_lane_map(Text *text, Code *code);

/* Gives an instruction the one name by which the tables know it on all targets. */
void use_common_name(char *name, size_t size);
