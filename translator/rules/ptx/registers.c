/* A register only holds bits: each instruction reads them as its own type. So a variable's type
 * says no more than its width. */
#include "rules/ptx/registers.h"

#include "lex/token.h"

static const struct {
    const char *type, *ptx_types, *constraints;
} register_types[] = {
    {"cu2hip::ptx_pred", "pred", ""},
    {"cu2hip::ptx_reg8", "b8 u8 s8", ""},
    {"cu2hip::ptx_reg16", "b16 u16 s16 f16 bf16", "h"},
    {"cu2hip::ptx_reg32", "b32 u32 s32 f32 f16x2 bf16x2", "rf"},
    {"cu2hip::ptx_reg64", "b64 u64 s64 f64", "ld"},
    {"cu2hip::ptx_reg128", "b128", "q"},
};

const char *register_type_of(Str ptx_type)
{
    for (size_t index = 0; index < COUNT_OF(register_types); index++)
        if (str_is_one_of(ptx_type, register_types[index].ptx_types))
            return register_types[index].type;
    return NULL;
}

const char *register_type_of_constraint(char constraint)
{
    for (size_t index = 0; constraint && index < COUNT_OF(register_types); index++)
        if (strchr(register_types[index].constraints, constraint))
            return register_types[index].type;
    return NULL;
}

/* The arms of an #if may each declare a register that the code after them uses. */
static bool is_alternative(const PtxDeclaration *earlier, const PtxDeclaration *later)
{
    return earlier->is_lasting && later->is_lasting && !earlier->is_closed &&
           earlier->branch != later->branch && str_equal(earlier->name, later->name) &&
           earlier->type == later->type && earlier->range == later->range &&
           earlier->length == later->length;
}

void declare_register(PtxRegisters *registers, PtxDeclaration declaration)
{
    vec_each (earlier, &registers->declarations)
        if (is_alternative(*earlier, &declaration))
            return;

    PtxDeclaration *kept = arena_new(registers->arena, PtxDeclaration, 1);

    *kept = declaration;
    kept->depth = registers->depth;
    vec_push(registers->arena, &registers->declarations, kept);
}

void open_register_block(PtxRegisters *registers)
{
    registers->depth++;
}

void close_register_block(PtxRegisters *registers)
{
    size_t kept = 0;

    registers->depth--;
    vec_each (declaration, &registers->declarations) {
        (*declaration)->is_closed |= (*declaration)->depth > registers->depth;
        if ((*declaration)->is_lasting || !(*declaration)->is_closed)
            registers->declarations.items[kept++] = *declaration;
    }
    registers->declarations.count = kept;
}

static bool declares(const PtxDeclaration *declaration, Str name)
{
    size_t stem = declaration->name.length;
    uint64_t number = 0;

    if (!declaration->range)
        return str_equal(declaration->name, name);
    return name.length > stem && str_equal(str_slice(name, 0, stem), declaration->name) &&
           integer_literal_value(str_slice(name, stem, name.length), &number) &&
           number < declaration->range;
}

/* A closed block counts last: it may have been closed in another arm of an #if. */
static PtxDeclaration *find_declaration(const PtxRegisters *registers, Str name)
{
    PtxDeclaration *closed = NULL;

    for (size_t index = registers->declarations.count; index-- > 0;) {
        PtxDeclaration *declaration = registers->declarations.items[index];

        if (!declares(declaration, name))
            continue;
        if (!declaration->is_closed)
            return declaration;
        closed = closed ? closed : declaration;
    }
    return closed;
}

const char *fresh_ptx_name(Arena *arena, Str name, Map *taken, const Map *also_taken)
{
    size_t sigil = str_starts_with(name, "%");
    char *stem = format(arena, "ptx_%.*s", STR_ARG(str_slice(name, sigil, name.length)));
    char *fresh = stem;

    for (char *dollar = strchr(stem, '$'); dollar; dollar = strchr(dollar, '$'))
        *dollar = 'S';
    for (int number = 2; map_get(taken, str(fresh)) || map_get(also_taken, str(fresh)); number++)
        fresh = format(arena, "%s_%d", stem, number);
    map_put(arena, taken, str(fresh), fresh);
    return fresh;
}

PtxVariable *find_register(PtxRegisters *registers, Str name, Map *taken)
{
    Arena *arena = registers->arena;
    PtxDeclaration *declaration = find_declaration(registers, name);
    PtxVariable *variable = declaration ? map_get(&declaration->variables, name) : NULL;

    if (variable || !declaration)
        return variable;
    variable = arena_new(arena, PtxVariable, 1);
    *variable = (PtxVariable){
        .name = declaration->is_lasting
                    ? fresh_ptx_name(arena, name, &registers->lasting_names, taken)
                    : fresh_ptx_name(arena, name, taken, &registers->lasting_names),
        .type = declaration->type,
        .length = declaration->length,
        .is_lasting = declaration->is_lasting,
        .scope = declaration->scope,
    };
    map_put(arena, &declaration->variables, name, variable);
    return variable;
}

const char *ptx_variable_declaration(Arena *arena, const PtxVariable *variable)
{
    if (variable->length)
        return format(arena, "%s %s[%zu]{};", variable->type, variable->name, variable->length);
    return format(arena, "%s %s{};", variable->type, variable->name);
}
