/* Words, pragmas and expressions that nvcc accepts and clang does not. */
#include "rules/dialect/dialect.h"

#include "unit/edits.h"
#include "rules/rules.h"

static bool is_code(const Source *source, TokenId id)
{
    return (!token_at(source, id)->directive || in_macro_body(source, id)) &&
           !is_macro_parameter(source, id);
}

/* ---- Words ---- */

/* Hints to NVIDIA's compiler, on which no result depends. */
static void remove_hint(Unit *unit, TokenId word)
{
    TokenId next = next_token(unit->source, word);
    bool has_operand = str_contains(token_text(unit->source, word), "maxnreg");

    if (!has_operand)
        remove_tokens(unit, (Span){word, word});
    else if (token_is(unit->source, next, "(") && partner_of(unit->source, next))
        remove_tokens(unit, (Span){word, partner_of(unit->source, next)});
}

static void respell_alignment(Unit *unit, TokenId word)
{
    respell_tokens(unit, (Span){word, word}, "__align__");
}

static bool starts_line(const Source *source, TokenId id)
{
    return id == 1 || line_at_offset(source, token_at(source, id)->start) >
                          line_at_offset(source, token_at(source, id - 1)->start);
}

/* Programs declare these for an editor's sake, with types that HIP's do not have. */
static void hide_built_in_variable(Unit *unit, TokenId word)
{
    const Source *source = unit->source;
    TokenId name = word;

    while (name < word + 4 && is_identifier(source, name + 1))
        name++;
    if (!token_is_one_of(source, name, "threadIdx blockIdx blockDim gridDim warpSize") ||
        !token_is(source, name + 1, ";") || !starts_line(source, word) ||
        !starts_line(source, name + 2) || token_is(source, word - 1, "__HIPCC__") ||
        scope_of(source, word)->kind > SCOPE_LINKAGE || token_at(source, word)->directive ||
        is_ported(unit, word) || liveness_of(reach_at(unit, word)) == DEAD)
        return;

    uint32_t next_line = line_at_offset(source, token_at(source, name + 1)->start);

    insert_lines(unit, offset_before_line(source, word), "#ifndef __HIPCC__\n");
    insert_lines(unit, source->line_starts.items[next_line], "#endif\n");
}

/* HIP declares its device versions of these after the C++ library has taken the host's into std. */
static void leave_namespace_std(Unit *unit, TokenId word)
{
    const Source *source = unit->source;
    TokenId before = previous_token(source, word), joint = next_token(source, word);
    const Scope *scope = scope_of(source, word);

    if (scope->is_device && token_is(source, joint, "::") &&
        token_is_one_of(source, next_token(source, joint), "printf malloc free") &&
        !token_is(source, previous_token(source, before), "cuda"))
        respell_tokens(unit, (Span){token_is(source, before, "::") ? before : word, joint}, "::");
}

/* In `extern "C"__global__`, clang takes the macro for a suffix of the string. */
static void part_from_string(Unit *unit, TokenId string)
{
    const Source *source = unit->source;
    TokenId word = next_token(source, string);

    if (str_starts_with(token_text(source, word), "__") &&
        !token_is(source, string - 1, "operator") &&
        token_at(source, word)->start == token_at(source, string)->end)
        insert_before(unit, word, " ");
}

/* ---- #pragma unroll ---- */

static bool is_unroll(const Source *source, const Directive *line)
{
    return line->kind == DIRECTIVE_PRAGMA && line->span.last > line->span.first + 1 &&
           token_is_one_of(source, line->span.first + 2, "unroll nounroll");
}

/* Whether a loop surely does not follow. A macro may expand to one. */
static bool lacks_loop(Unit *unit, const Directive *line)
{
    const Source *source = unit->source;
    TokenId next = line->span.last + 1;

    if (next >= source->tokens.count)
        return false;
    if (token_at(source, next)->directive)
        return is_unroll(source, directive_of(source, next));

    const Macro *macro = map_get(&unit->project->macros, token_text(source, next));

    if (macro)
        return !macro->same_name && macro->body.data &&
               (str_starts_with(macro->body, "if ") || str_starts_with(macro->body, "if("));
    return !token_is_one_of(source, next, "for while do");
}

/* nvcc warns of these and goes on without them. */
static void remove_stray_unrolls(Unit *unit)
{
    vec_each (line, &unit->source->directives) {
        if (!is_unroll(unit->source, line))
            continue;

        bool is_negative = line->span.last > line->span.first + 2 &&
                           token_is(unit->source, line->span.first + 3, "-");

        if (is_negative || lacks_loop(unit, line))
            remove_tokens(unit, line->span);
    }
}

/* nvcc reads the pragma that `#define UNROLL #pragma unroll` leaves in its preprocessed text. */
static void respell_pragma_in_macro(Unit *unit, TokenId word)
{
    const Source *source = unit->source;
    const Directive *line = directive_of(source, word);

    if (!in_macro_body(source, word) || word != line->body + 1 ||
        !token_is(source, word - 1, "#") || word == line->span.last)
        return;

    Str operand = span_text(source, (Span){word + 1, line->span.last});

    if (!str_contains(operand, "\"") && !str_contains(operand, "\\"))
        respell_tokens(unit, (Span){word - 1, line->span.last},
                       format(unit->arena, "_Pragma(\"%.*s\")", STR_ARG(operand)));
}

/* ---- The rule ---- */

static const struct {
    const char *token;
    void (*mend)(Unit *, TokenId);
} mends[] = {
    {"__grid_constant__", remove_hint},
    {"__inline_hint__", remove_hint},
    {"__nv_pure__", remove_hint},
    {"__maxnreg__", remove_hint},
    {"__local_maxnreg__", remove_hint},
    {"__device_builtin__", remove_hint},
    {"__builtin_align__", respell_alignment},
    {"extern", hide_built_in_variable},
    {"::", add_missing_template},
    {"::", add_missing_typename},
    {"{", discard_kernel_on_host},
    {"->", add_missing_member_template},
    {".", add_missing_member_template},
    {"->", name_member_by_class},
    {".", name_member_by_class},
    {"std", leave_namespace_std},
    {"pragma", respell_pragma_in_macro},
    {"case", enclose_case},
    {"default", enclose_case},
    {"int", widen_pointer_cast},
    {"unsigned", widen_pointer_cast},
    {"uint", widen_pointer_cast},
    {"uint32_t", widen_pointer_cast},
    {"int32_t", widen_pointer_cast},
    {">", compare_pointer_for_equality},
    {"+", add_to_bytes},
    {"=", clear_variable_array},
};

void rewrite_dialect(Unit *unit)
{
    const Source *source = unit->source;
    bool starts_a_row[UINT8_MAX + 1] = {0};

    if (!is_read_by_nvcc(unit))
        return;
    for (size_t row = 0; row < COUNT_OF(mends); row++)
        starts_a_row[(uint8_t)mends[row].token[0]] = true;
    for (TokenId id = 1; id < source->tokens.count; id++) {
        Str text = token_text(source, id);

        if (token_at(source, id)->kind == TOKEN_STRING && is_code(source, id))
            part_from_string(unit, id);
        for (size_t row = 0; starts_a_row[(uint8_t)text.data[0]] && row < COUNT_OF(mends); row++)
            if (text.data[0] == mends[row].token[0] && str_is(text, mends[row].token) &&
                is_code(source, id))
                mends[row].mend(unit, id);
    }
    remove_stray_unrolls(unit);
}
