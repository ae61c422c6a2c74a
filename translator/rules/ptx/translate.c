/* Writes a whole asm statement. A lone instruction becomes an expression on the operands
 * themselves. Anything else becomes a block that does what nvcc does: it copies the inputs to
 * registers, runs the instructions, and copies the outputs back. */
#include "rules/ptx/emitter.h"

typedef struct {
    size_t statement; /* Where it is defined. */
    size_t block_start, block_end;
    const char *name; /* NULL until something branches to it. */
} Label;

typedef struct {
    Emitter emitter;
    const PtxProgram *program;
    size_t *block_starts, *block_ends; /* For each statement, of the innermost braces around it. */
    VEC(Label) labels;
    const char **codes; /* For each instruction. */
} Block;

/* ---- Remarks ---- */

static void add_remark(Emitter *emitter, PtxRemark remark)
{
    bool is_error = diagnostic_rows[remark.id].severity == SEVERITY_ERROR;

    if (emitter->has_failed)
        return;
    vec_each (earlier, &emitter->result.remarks)
        if (strcmp(earlier->message, remark.message) == 0)
            return;
    if (is_error) {
        emitter->has_failed = true;
        emitter->result.remarks.count = 0;
        emitter->result.culprit =
            emitter->current ? ptx_spelling(emitter->arena, emitter->current) : "asm";
    }
    vec_push(emitter->arena, &emitter->result.remarks, remark);
}

const char *fail(Emitter *emitter, DiagnosticId id, const char *pattern, ...)
{
    Buffer message = {.arena = emitter->arena};
    va_list arguments;

    va_start(arguments, pattern);
    buffer_vformat(&message, pattern, arguments);
    va_end(arguments);
    add_remark(emitter, (PtxRemark){id, buffer_text(&message).data, NULL});
    return "?";
}

void follow_row(Emitter *emitter, const char *subject, const char *header, const Advice *advice)
{
    static const char *const verdicts[] = {
        [SEVERITY_NOTE] = "is slower on AMD than a port by hand",
        [SEVERITY_WARNING] = "may behave differently on AMD",
        [SEVERITY_ERROR] = "has no counterpart on AMD",
    };

    if (header)
        strings_add_once(emitter->arena, &emitter->result.headers, header);
    emitter->result.is_across_warp |=
        header && str_is_one_of(str(header), "ptx_warp.h ptx_matrix.h ptx_mma.h");
    if (!advice)
        return;

    const char *verdict = verdicts[diagnostic_rows[advice->diagnostic].severity];

    add_remark(emitter,
               (PtxRemark){advice->diagnostic,
                           format(emitter->arena, "PTX '%s' %s", subject, verdict), advice->text});
}

/* ---- Blocks and labels ---- */

/* A block that the statement does not close ends at statements.count. */
static void find_blocks(Block *block)
{
    Arena *arena = block->emitter.arena;
    size_t count = block->program->statements.count;
    size_t *end_by_start = arena_new(arena, size_t, count + 1);
    VEC(size_t) open = {0};

    block->block_starts = arena_new(arena, size_t, count + 1);
    block->block_ends = arena_new(arena, size_t, count + 1);
    for (size_t at = 0; at < count; at++) {
        PtxStatementKind kind = block->program->statements.items[at].kind;

        block->block_starts[at] = open.count ? *vec_last(&open) : 0;
        if (kind == PTX_OPEN)
            vec_push(arena, &open, at + 1);
        else if (kind == PTX_CLOSE && open.count)
            end_by_start[open.items[--open.count]] = at;
    }
    for (size_t at = 0; at < count; at++) {
        size_t end = end_by_start[block->block_starts[at]];

        block->block_ends[at] = end ? end : count;
        if (block->program->statements.items[at].kind == PTX_LABEL)
            vec_push(arena, &block->labels,
                     (Label){at, block->block_starts[at], block->block_ends[at], NULL});
    }
}

static const char *branch_code(Block *block, size_t at)
{
    Emitter *emitter = &block->emitter;
    Str name = emitter->current->operands.items[0].values.items[0].tokens->text;
    Label *target = NULL;

    vec_each (label, &block->labels)
        if (str_equal(block->program->statements.items[label->statement].name, name) &&
            label->block_start <= at && at < label->block_end &&
            (!target || label->block_start > target->block_start))
            target = label;
    if (!target)
        return fail(emitter, DIAG_PTX_OUTSIDE_NAME,
                    "PTX branches to '%.*s', a label outside its asm statement", STR_ARG(name));
    if (!target->name)
        target->name = fresh_ptx_name(emitter->arena, name, &emitter->taken_names,
                                      &emitter->place->registers->lasting_names);
    return format(emitter->arena, "goto %s", target->name);
}

/* ---- Statements ---- */

/* register = name ("<" number ">")? */
static bool read_register_name(const PtxOperand *operand, PtxDeclaration *declaration)
{
    PtxValue value = operand->values.items[0];

    declaration->name = value.tokens->text;
    declaration->range = 0;
    if (operand->kind != PTX_SCALAR || value.tokens->kind != PTX_NAME)
        return false;
    return value.count == 1 || (value.count == 4 && is_ptx_symbol(value.tokens + 1, "<") &&
                                integer_literal_value(value.tokens[2].text, &declaration->range));
}

static void declare_registers(Block *block, size_t at)
{
    Emitter *emitter = &block->emitter;
    PtxDeclaration declaration = {
        .branch = emitter->place->branch,
        .scope = emitter->place->scope,
        .is_lasting = block->block_ends[at] == block->program->statements.count,
    };

    vec_each (modifier, &emitter->current->modifiers) {
        if (str_is_one_of(*modifier, "v2 v4"))
            declaration.length = (size_t)(modifier->data[1] - '0');
        else
            declaration.type = register_type_of(*modifier);
    }
    emitter->result.needs_place |= declaration.is_lasting;
    vec_each (operand, &emitter->current->operands) {
        if (declaration.type && read_register_name(operand, &declaration))
            declare_register(emitter->place->registers, declaration);
        else
            fail(emitter, DIAG_PTX_UNREADABLE, "cannot read this PTX declaration of a register");
    }
}

/* AMD can end a whole wavefront from anywhere, but a single thread only by returning. */
static const char *exit_code(Emitter *emitter, const char *spelling)
{
    emitter->result.needs_place = true;
    if (emitter->place->is_in_kernel)
        return "return";
    return fail(emitter, DIAG_PTX_EXIT, "PTX '%s' stands outside a kernel's own body", spelling);
}

static const char *instruction_code(Block *block, size_t at)
{
    Emitter *emitter = &block->emitter;
    const PtxStatement *instruction = emitter->current;
    const char *spelling = ptx_spelling(emitter->arena, instruction);
    PtxMatch match = match_ptx_row(emitter->arena, instruction);

    if (instruction->name.length == 0)
        return fail(emitter, DIAG_PTX_UNREADABLE, "a PTX statement does not begin with an opcode");
    if (!match.row && is_ptx_opcode(instruction->name))
        return fail(emitter, DIAG_PTX_UNKNOWN,
                    "cu2hip does not know PTX '%s' with these modifiers and operands", spelling);
    if (!match.row)
        return fail(emitter, DIAG_PTX_UNKNOWN, "cu2hip does not know PTX '%s'", spelling);
    follow_row(emitter, spelling, match.row->header, match.row->advice);
    if (!match.row->function)
        return spelling;
    if (strcmp(match.row->function, "goto") == 0)
        return branch_code(block, at);
    if (strcmp(match.row->function, "return") == 0)
        return exit_code(emitter, spelling);
    return call_code(emitter, &match);
}

static const char *guarded_code(Block *block, size_t at)
{
    Emitter *emitter = &block->emitter;
    const char *code = instruction_code(block, at);

    if (!emitter->current->guard.count)
        return code;
    return format(emitter->arena, "if (%s) %s", source_code(emitter, emitter->current->guard),
                  code);
}

static void translate_directive(Block *block, size_t at)
{
    Emitter *emitter = &block->emitter;
    const PtxStatement *directive = emitter->current;

    if (str_is(directive->name, "reg") && !directive->is_malformed)
        declare_registers(block, at);
    else if (!str_is(directive->name, "pragma"))
        fail(emitter, DIAG_PTX_UNKNOWN, "cu2hip does not know the PTX directive '%s'",
             ptx_spelling(emitter->arena, directive));
}

/* Goes on after an error, so that the function's later statements find their registers. */
static void translate_statements(Block *block)
{
    Emitter *emitter = &block->emitter;
    PtxRegisters *registers = emitter->place->registers;
    int outer_depth = registers->depth;

    for (size_t at = 0; at < block->program->statements.count; at++) {
        emitter->current = &block->program->statements.items[at];
        if (emitter->current->kind == PTX_OPEN)
            open_register_block(registers);
        else if (emitter->current->kind == PTX_CLOSE)
            close_register_block(registers);
        else if (emitter->current->kind == PTX_DIRECTIVE)
            translate_directive(block, at);
        else if (emitter->current->kind == PTX_INSTRUCTION)
            block->codes[at] = guarded_code(block, at);
    }
    emitter->result.needs_place |= registers->depth != outer_depth;
}

/* ---- The operands of the asm statement ---- */

static void check_constraints(Emitter *emitter)
{
    const AsmStatement *statement = emitter->statement;

    vec_each (operand, &statement->operands) {
        bool is_tied = !operand->constraint && !operand->is_output &&
                       operand->tied_to < statement->operands.count &&
                       statement->operands.items[operand->tied_to].is_output;
        bool is_constant = is_constant_operand(operand) && !operand->is_output;

        if (!is_tied && !is_constant && !register_type_of_constraint(operand->constraint))
            fail(emitter, DIAG_PTX_UNREADABLE, "operand %zu has a constraint that PTX lacks",
                 (size_t)(operand - statement->operands.items));
    }
}

static size_t uses_in(const AsmStatement *statement, const PtxOperand *within,
                      const AsmOperand *operand)
{
    size_t uses = 0;

    vec_each (value, &within->values)
        for (const PtxToken *token = value->tokens; token < value->tokens + value->count; token++)
            uses += token->kind == PTX_ASM_OPERAND &&
                    find_asm_operand(statement, token->text) == operand;
    return uses;
}

/* Whether the operand's expression may stand wherever the instruction names it. */
static bool can_stand_in(const AsmStatement *statement, const PtxStatement *instruction,
                         const PtxRow *row, const AsmOperand *operand)
{
    size_t reads = 0, writes = 0, dropped = 0;

    for (size_t index = 0; index < instruction->operands.count; index++) {
        size_t uses = uses_in(statement, &instruction->operands.items[index], operand);
        char letter = row->operands ? row->operands[index] : 'x';

        *(letter == 'x' ? &dropped : strchr("dDpW", letter) ? &writes : &reads) += uses;
    }
    if (!operand->constraint || (writes && !operand->is_output) || (reads && !operand->is_input))
        return false;
    if (is_constant_operand(operand))
        return true;
    /* A variable that nothing mentioned any more would draw a warning. */
    return reads + writes == 1 || (reads + writes > 1 && operand->is_repeatable);
}

static bool can_be_direct(const Block *block)
{
    const AsmStatement *statement = block->emitter.statement;
    const PtxStatement *only = NULL;

    vec_each (candidate, &block->program->statements) {
        if (candidate->kind == PTX_OPEN || candidate->kind == PTX_CLOSE)
            continue;
        if (only || candidate->kind != PTX_INSTRUCTION || candidate->guard.count)
            return false;
        only = candidate;
    }

    const PtxRow *row = only ? match_ptx_row(block->emitter.arena, only).row : NULL;

    if (!row)
        return false;
    vec_each (operand, &statement->operands)
        if (!can_stand_in(statement, only, row, operand))
            return false;
    return true;
}

/* Whether an output's place must be found before the statement runs: "=r"(i), "=r"(a[i]). */
static bool needs_reference(const AsmStatement *statement, const AsmOperand *output)
{
    if (!output->is_repeatable && output->is_input)
        return true;
    for (const AsmOperand *earlier = statement->operands.items; earlier < output; earlier++)
        vec_each (piece, &output->expression)
            if (earlier->expression.count == 1 &&
                str_equal(piece->text, earlier->expression.items->text))
                return true;
    return false;
}

static const char *output_place(const Emitter *emitter, const AsmOperand *output)
{
    if (needs_reference(emitter->statement, output))
        return format(emitter->arena, "%s_place", operand_register(emitter, output));
    return enclosed(emitter->arena, output->code, output->expression);
}

/* The line that declares an operand's register, or that fills it from a tied input. */
static const char *load_code(const Emitter *emitter, const AsmOperand *operand)
{
    Arena *arena = emitter->arena;
    const char *name = operand_register(emitter, operand);
    const char *type = register_type_of_constraint(operand->constraint);
    /* nvcc evaluates "+r"(a[i++]) twice: for the output's place, and then for the input. */
    const char *value = enclosed(arena, operand->code, operand->expression);

    if (!type)
        return format(arena, "%s = %s;", name, value);
    if (!operand->is_input)
        return format(arena, "%s %s{};", type, name);
    return format(arena, "%s %s = %s;", type, name, value);
}

/* ---- The block ---- */

static void add_prologue(const Block *block, Strings *lines)
{
    const Emitter *emitter = &block->emitter;
    Arena *arena = emitter->arena;

    /* A label of the block alone, since a macro may bring it twice into one function. */
    vec_each (label, &block->labels)
        if (label->name)
            vec_push(arena, lines, format(arena, "__label__ %s;", label->name));
    vec_each (operand, &emitter->statement->operands) {
        if (operand->is_output && needs_reference(emitter->statement, operand))
            vec_push(arena, lines,
                     format(arena, "auto &%s = %s;", output_place(emitter, operand),
                            enclosed(arena, operand->code, operand->expression)));
        if (!is_constant_operand(operand))
            vec_push(arena, lines, load_code(emitter, operand));
    }
    vec_each (local, &emitter->locals)
        vec_push(arena, lines, ptx_variable_declaration(arena, *local));
}

static void add_body(const Block *block, Strings *lines)
{
    const Emitter *emitter = &block->emitter;
    Arena *arena = emitter->arena;
    const Label *label = block->labels.items;
    bool has_instruction = false;

    for (size_t at = 0; at < block->program->statements.count; at++) {
        if (block->program->statements.items[at].kind == PTX_LABEL && (label++)->name)
            vec_push(arena, lines, format(arena, "%s:;", label[-1].name));
        if (block->codes[at])
            vec_push(arena, lines, format(arena, "%s;", block->codes[at]));
        has_instruction |= block->codes[at] != NULL;
    }
    if (!has_instruction && emitter->statement->clobbers_memory)
        vec_push(arena, lines, "cu2hip::ptx_compiler_barrier();");
    vec_each (operand, &emitter->statement->operands)
        if (operand->is_output)
            vec_push(arena, lines,
                     format(arena, "%s = %s;", output_place(emitter, operand),
                            operand_register(emitter, operand)));
}

static const char *block_code(const Block *block)
{
    const char *new_line = block->emitter.place->new_line;
    Buffer code = {.arena = block->emitter.arena};
    Strings lines = {0};

    add_prologue(block, &lines);
    add_body(block, &lines);
    if (lines.count == 0)
        return "(void)0";
    buffer_add_text(&code, "do {");
    vec_each (line, &lines)
        buffer_format(&code, "%s%s%s", new_line ? new_line : "", new_line ? "    " : " ", *line);
    buffer_format(&code, "%s} while (0)", new_line ? new_line : " ");
    return buffer_text(&code).data;
}

static const char *direct_code(const Block *block)
{
    const char **code = block->codes;

    while (!*code)
        code++;
    return *code;
}

PtxTranslation translate_ptx(Arena *arena, const AsmStatement *statement, const PtxProgram *program,
                             const PtxPlace *place)
{
    Block block = {
        .emitter = {.arena = arena, .statement = statement, .place = place},
        .program = program,
        .codes = arena_new(arena, const char *, program->statements.count + 1),
    };
    Emitter *emitter = &block.emitter;

    check_constraints(emitter);
    find_blocks(&block);
    emitter->is_direct = can_be_direct(&block);
    translate_statements(&block);
    if (emitter->has_failed)
        emitter->result.headers.count = 0;
    else
        emitter->result.code = emitter->is_direct ? direct_code(&block) : block_code(&block);
    if (emitter->result.headers.count == 0)
        vec_push(arena, &emitter->result.headers, "ptx.h");
    return emitter->result;
}
