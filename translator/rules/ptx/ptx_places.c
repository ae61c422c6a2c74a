/* What surrounds an asm statement: its kind of function, and the registers that earlier statements
 * of that function have left. */
#include "rules/ptx/inline_ptx.h"

enum { LONGEST_WALK = 400, LONGEST_LAMBDA_HEAD = 16 };

typedef struct {
    Unit *unit;
    TokenId token;
} Site;

PtxState *ptx_state(Unit *unit)
{
    if (!unit->ptx)
        unit->ptx = arena_new(unit->arena, PtxState, 1);
    return unit->ptx;
}

static const Scope *parent_of(const Source *source, const Scope *scope)
{
    return &source->scopes.items[scope->parent];
}

static bool holds_statements(const Scope *scope)
{
    return scope->kind >= SCOPE_FUNCTION;
}

/* A snippet within a function is a part of that function. */
static Site site_in_function(Unit *unit, TokenId token)
{
    for (; unit->outer && holds_statements(scope_of(unit->outer->source, unit->outer_token));
         unit = unit->outer)
        token = unit->outer_token;
    return (Site){unit, token};
}

/* Unlike function_around(), it also finds a lambda that stands outside functions. */
static const Scope *outermost_body(Site site)
{
    const Source *source = site.unit->source;
    const Scope *scope = scope_of(source, site.token);

    while (scope->kind == SCOPE_BLOCK && holds_statements(parent_of(source, scope)))
        scope = parent_of(source, scope);
    return scope;
}

bool is_outside_functions(Unit *unit, TokenId token)
{
    Site site = site_in_function(unit, token);

    return !holds_statements(scope_of(site.unit->source, site.token)) &&
           !in_macro_body(site.unit->source, site.token) && !unit->file->is_fragment;
}

CodeKind code_kind_at(Unit *unit, TokenId token)
{
    Site site = site_in_function(unit, token);
    const Scope *scope = scope_of(site.unit->source, site.token);

    if (!scope->is_device)
        return IN_UNKNOWN_CODE;
    return scope->is_host ? IN_HOST_DEVICE_CODE : IN_DEVICE_CODE;
}

static bool is_lambda_body(const Source *source, const Scope *scope)
{
    TokenId id = previous_token(source, scope->open);

    for (int steps = 0; steps < LONGEST_LAMBDA_HEAD && !token_is_one_of(source, id, "] ; { }");
         steps++)
        id = previous_token(source, token_is(source, id, ")") ? partner_of(source, id) : id);
    return token_is(source, id, "]");
}

static bool is_in_lambda(const Unit *unit, TokenId token)
{
    const Source *source = unit->source;

    for (const Scope *scope = scope_of(source, token); scope->kind == SCOPE_BLOCK;
         scope = parent_of(source, scope))
        if (is_lambda_body(source, scope))
            return true;
    return unit->outer && is_in_lambda(unit->outer, unit->outer_token);
}

TokenId call_around(const Source *source, TokenId token)
{
    TokenId id = previous_token(source, token);

    for (int steps = 0; id && steps < LONGEST_WALK; steps++) {
        TokenId before = previous_token(source, id);

        if (token_is(source, id, "(") && is_identifier(source, before))
            return before;
        id = token_is_one_of(source, id, ") }") ? previous_token(source, partner_of(source, id))
                                                : before;
    }
    return NO_TOKEN;
}

/* NULL unless the token is the first of its line. */
static const char *new_line_at(const Unit *unit, TokenId token)
{
    const Source *source = unit->source;
    uint32_t start = token_at(source, token)->start;
    Str line = line_text(source, line_at_offset(source, start));
    Str indentation = {line.data, strspn(line.data, " \t")};

    if (unit->outer || indentation.data + indentation.length != source->bytes.data + start)
        return NULL;
    return format(unit->arena, "\n%.*s", STR_ARG(indentation));
}

static PtxRegisters *registers_at(Site site)
{
    PtxState *state = ptx_state(site.unit);
    const Scope *function = outermost_body(site);

    if (in_macro_body(site.unit->source, site.token) || state->function != function) {
        PtxRegisters *registers = arena_new(site.unit->arena, PtxRegisters, 1);

        registers->arena = site.unit->arena;
        if (in_macro_body(site.unit->source, site.token))
            return registers;
        state->function = function;
        state->registers = registers;
    }
    return state->registers;
}

PtxPlace ptx_place_at(Unit *unit, TokenId token)
{
    Site site = site_in_function(unit, token);

    return (PtxPlace){
        .registers = registers_at(site),
        .branch = token_at(site.unit->source, site.token)->branch,
        .scope = token_at(site.unit->source, site.token)->scope,
        .is_in_kernel =
            scope_of(site.unit->source, site.token)->is_kernel && !is_in_lambda(unit, token),
        .is_in_macro_argument =
            call_around(unit->source, token) ||
            (unit->outer && call_around(unit->outer->source, unit->outer_token)),
        .new_line = new_line_at(unit, token),
    };
}

/* A scope comes after its parent. The braces of a switch cannot declare anything. */
static const Scope *common_scope(const Source *source, const Scope *one, const Scope *other)
{
    while (one != other) {
        if (one > other)
            one = parent_of(source, one);
        else
            other = parent_of(source, other);
    }

    TokenId before = previous_token(source, one->open);
    bool is_switch = token_is(source, previous_token(source, partner_of(source, before)), "switch");

    return is_switch ? parent_of(source, one) : one;
}

static LastingRegister *lasting_register(Site site, const PtxVariable *variable)
{
    PtxState *state = ptx_state(site.unit);

    for (size_t index = state->lasting.count; index-- > 0;)
        if (state->lasting.items[index].variable == variable)
            return &state->lasting.items[index];
    vec_push(site.unit->arena, &state->lasting,
             (LastingRegister){variable, &site.unit->source->scopes.items[variable->scope]});
    return vec_last(&state->lasting);
}

void note_lasting_registers(Unit *unit, TokenId token, PtxVariables variables)
{
    Site site = site_in_function(unit, token);
    const Source *source = site.unit->source;

    vec_each (variable, &variables) {
        LastingRegister *lasting = lasting_register(site, *variable);

        lasting->scope = common_scope(source, lasting->scope, scope_of(source, site.token));
    }
}

static bool may_reach_host_compiler(const Unit *unit, TokenId token)
{
    const ProjectFile *file = unit->file;
    bool has_host_reader = false;

    for (; unit->outer; unit = unit->outer)
        token = unit->outer_token;
    each_file_in (reader, &file->reached_by)
        has_host_reader |= (*reader)->kind == FILE_HOST;
    for (uint32_t branch = token_at(unit->source, token)->branch; branch;
         branch = file->branches.items[branch].parent)
        has_host_reader &= !strstr(file->branches.items[branch].condition, "__CUDACC__");
    return has_host_reader && reach_at(unit, token).in_pass[PASS_HOST] != DEAD;
}

const char *hidden_from_host_compilers(const Unit *unit, TokenId token, const char *code)
{
    if (!may_reach_host_compiler(unit, token))
        return code;
    return format(unit->arena, "CU2HIP_IF_GPU_COMPILER(%s)", code);
}

void declare_lasting_registers(Unit *unit)
{
    vec_each (lasting, &ptx_state(unit)->lasting) {
        TokenId open = lasting->scope->open;
        const char *declaration = ptx_variable_declaration(unit->arena, lasting->variable);

        need_header(unit, open, "ptx.h");
        insert_after(
            unit, open,
            format(unit->arena, " %s", hidden_from_host_compilers(unit, open, declaration)));
    }
}

/* An empty statement hides its operands from the optimiser. AMD's compiler rejects "l", "h" and
 * "f", and takes "r" for a register that all lanes share. */
static bool has_nvidia_constraints(const AsmStatement *statement, CodeKind kind)
{
    bool is_for_device = kind != IN_UNKNOWN_CODE && statement->operands.count > 0;

    vec_each (operand, &statement->operands) {
        if (operand->constraint && !strchr("rhlfdn", operand->constraint))
            return false;
        is_for_device |= operand->constraint && strchr("hlf", operand->constraint);
    }
    return is_for_device;
}

bool is_for_nvidia(Arena *arena, const AsmStatement *statement, const PtxProgram *program,
                   CodeKind kind)
{
    if (program->statements.count == 0)
        return has_nvidia_constraints(statement, kind);
    if (looks_like_ptx(arena, program))
        return true;

    /* A lone word is the name that a declaration gives its symbol. */
    bool is_symbol = !program->has_semicolon && program->statements.count == 1 &&
                     program->statements.items->operands.count == 0;

    return kind == IN_DEVICE_CODE && !is_symbol && !looks_like_amd_assembly(program);
}
