/* Finds the row of an instruction. Like NVIDIA's assembler, it takes modifiers in any order. */
#include "rules/ptx/table.h"

/* The first unused group that has the modifier. Of the types, only the next may take it. */
static const PtxGroup *group_for(const PtxRow *row, const bool *is_used, Str modifier)
{
    bool has_passed_type = false;

    for (size_t index = 0; index < row->group_count; index++) {
        const PtxGroup *group = &row->groups[index];

        if (group->kind == GROUP_REST)
            return group;
        if (is_used[index] || (group->kind == GROUP_TYPE && has_passed_type))
            continue;
        if (str_is_one_of(modifier, group->words))
            return group;
        has_passed_type |= group->kind == GROUP_TYPE;
    }
    return NULL;
}

static bool match_modifiers(Arena *arena, const PtxStatement *instruction, PtxMatch *match)
{
    const PtxRow *row = match->row;
    bool is_used[PTX_MOST_GROUPS] = {0};

    vec_each (modifier, &instruction->modifiers) {
        const PtxGroup *group = group_for(row, is_used, *modifier);

        if (!group)
            return false;
        is_used[group - row->groups] = true;
        if (group->kind == GROUP_TYPE)
            vec_push(arena, &match->types, *modifier);
        else if (group->kind == GROUP_FLAG)
            vec_push(arena, &match->flags, *modifier);
    }
    for (size_t index = 0; index < row->group_count; index++)
        if (!is_used[index] && !row->groups[index].is_optional)
            return false;
    return true;
}

static bool is_warp_size(PtxValue value)
{
    return value.count == 1 && value.tokens->kind != PTX_ASM_OPERAND &&
           str_is_one_of(value.tokens->text, "32 0x20 WARP_SZ");
}

static bool has_shape(const PtxOperand *operand, char letter)
{
    bool is_single = operand->values.count == 1;

    switch (letter) {
    case 'x':
        return true;
    case 'p':
        return operand->kind == PTX_PAIR;
    case 'm':
    case 's':
    case 'g':
        return operand->kind == PTX_ADDRESS && is_single;
    case 'D':
    case 'v':
        return operand->kind == PTX_VECTOR || operand->kind == PTX_SCALAR;
    case '3':
        return operand->kind == PTX_SCALAR && is_warp_size(operand->values.items[0]);
    default:
        return operand->kind != PTX_ADDRESS && is_single;
    }
}

static bool match_operands(const PtxStatement *instruction, const PtxRow *row)
{
    size_t count = instruction->operands.count;

    if (!row->operands)
        return true;
    if (instruction->is_malformed || count < row->least_operands || count > strlen(row->operands))
        return false;
    for (size_t index = 0; index < count; index++)
        if (!has_shape(&instruction->operands.items[index], row->operands[index]))
            return false;
    return true;
}

PtxMatch match_ptx_row(Arena *arena, const PtxStatement *instruction)
{
    for (const PtxRow *row = ptx_rows; row->opcode; row++) {
        PtxMatch match = {.row = row};

        if (str_is(instruction->name, row->opcode) && match_operands(instruction, row) &&
            match_modifiers(arena, instruction, &match))
            return match;
    }
    return (PtxMatch){0};
}

bool is_ptx_opcode(Str name)
{
    for (const PtxRow *row = ptx_rows; row->opcode; row++)
        if (str_is(name, row->opcode))
            return true;
    return false;
}

const PtxSpecialRegister *find_special_register(Str name)
{
    for (const PtxSpecialRegister *row = ptx_special_registers; row->name; row++) {
        Str pattern = str(row->name);
        bool is_prefix = str_ends_with(pattern, "*");

        pattern.length -= is_prefix;
        if (is_prefix && name.length >= pattern.length
                ? str_equal(str_slice(name, 0, pattern.length), pattern)
                : str_equal(name, pattern))
            return row;
    }
    return NULL;
}

/* CPUs have "add", "ret", "fence.i" and "vadd.f32" too, but none of PTX's whole spellings. */
static bool is_only_ptx(Arena *arena, const PtxStatement *statement)
{
    size_t modifiers = statement->modifiers.count;

    if (statement->kind == PTX_DIRECTIVE)
        return str_is_one_of(statement->name, "reg pragma func");
    if (statement->kind != PTX_INSTRUCTION || !is_ptx_opcode(statement->name))
        return false;
    if (modifiers == 0)
        return str_is_one_of(statement->name, "trap exit brkpt bra pmevent");
    return modifiers > 1 || match_ptx_row(arena, statement).row;
}

bool looks_like_ptx(Arena *arena, const PtxProgram *program)
{
    bool has_only_braces = program->statements.count > 0;

    vec_each (statement, &program->statements) {
        if (program->has_semicolon && is_only_ptx(arena, statement))
            return true;
        has_only_braces &= statement->kind == PTX_OPEN || statement->kind == PTX_CLOSE;
    }
    return has_only_braces;
}

bool looks_like_amd_assembly(const PtxProgram *program)
{
    static const char *const prefixes[] = {"v_",      "s_",      "ds_",      "flat_",
                                           "global_", "buffer_", "scratch_", "image_"};

    vec_each (statement, &program->statements)
        for (size_t index = 0; index < COUNT_OF(prefixes); index++)
            if (statement->kind == PTX_INSTRUCTION &&
                str_starts_with(statement->name, prefixes[index]))
                return true;
    return false;
}
