/* The registers that PTX declares, and the C++ variables that stand for them. PTX's braces need
 * not close within an asm statement, so a register may live on through the following ones. */
#pragma once

#include "base/map.h"
#include "rules/ptx/syntax.h"

typedef struct {
    const char *name;
    const char *type;
    size_t length;   /* Of a vector register; 0 for a scalar. */
    bool is_lasting; /* Later statements may use it, so the function declares it. */
    uint32_t scope;  /* The C++ braces around its directive. */
} PtxVariable;
typedef VEC(PtxVariable *) PtxVariables;

/* A name of a .reg directive. With a range, as in r<4>, it declares r0 to r3. */
typedef struct {
    Str name;
    uint64_t range;
    const char *type;
    size_t length;
    bool is_lasting;

    uint32_t branch, scope; /* The arm of an #if, and the C++ braces, that it stands in. */
    int depth;
    bool is_closed;
    Map variables; /* By name, from their first use on. */
} PtxDeclaration;

/* The registers of one function. Make one with `{.arena = arena}`. */
typedef struct {
    Arena *arena;
    VEC(PtxDeclaration *) declarations;
    Map lasting_names;
    int depth;
} PtxRegisters;

void declare_register(PtxRegisters *registers, PtxDeclaration declaration);
void open_register_block(PtxRegisters *registers);
void close_register_block(PtxRegisters *registers);

/* NULL for a name that is not declared. `taken` holds the C++ names of the current statement. */
PtxVariable *find_register(PtxRegisters *registers, Str name, Map *taken);

/* A C++ name for a register or a label that neither map has. It is added to the first. */
const char *fresh_ptx_name(Arena *arena, Str name, Map *taken, const Map *also_taken);

/* Such as "cu2hip::ptx_reg32 ptx_t{};". */
const char *ptx_variable_declaration(Arena *arena, const PtxVariable *variable);

/* The C++ type of a register of the PTX type or the asm constraint; NULL if there is none. */
const char *register_type_of(Str ptx_type);
const char *register_type_of_constraint(char constraint);
