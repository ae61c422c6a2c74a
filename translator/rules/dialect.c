/* Words, pragmas and expressions that nvcc accepts and clang does not. */
#include "lex/declared.h"
#include "rules/edits.h"
#include "rules/rules.h"
#include "survey/vectors.h"

static bool is_code(const Source *source, TokenId id)
{
    return (!token_at(source, id)->directive || in_macro_body(source, id)) &&
           !is_macro_parameter(source, id);
}

/* ---- Words ---- */

/* A program may have vector types of its own for builds without CUDA. */
static bool is_defined_by_project(const Unit *unit, Str type)
{
    vec_each (includer, &unit->file->reached_by)
        vec_each (file, &(*includer)->reaches)
            if (map_get(&(*file)->classes, type))
                return true;
    return false;
}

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

/* HIP's vector types are aliases, which can be neither declared ahead nor named with `struct`. */
static void remove_vector_tag(Unit *unit, TokenId word)
{
    const Source *source = unit->source;
    TokenId name = next_token(source, word), after = next_token(source, name);
    Str text = token_text(source, name);

    if (!is_vector_name(text) || token_is_one_of(source, after, "{ :") ||
        is_defined_by_project(unit, text))
        return;
    if (!token_is(source, after, ";"))
        remove_tokens(unit, (Span){word, word});
    else if (scope_of(source, word)->kind <= SCOPE_LINKAGE)
        remove_tokens(unit, (Span){word, after});
    need_header(unit, word, "<hip/hip_runtime_api.h>");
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

/* C++17 has dropped it, except for a variable that names its register. */
static void remove_register(Unit *unit, TokenId word)
{
    for (TokenId id = word; id && !token_is_one_of(unit->source, id, "; = , ) {");
         id = next_token(unit->source, id))
        if (token_is_one_of(unit->source, id, "asm __asm__ __asm"))
            return;
    remove_tokens(unit, (Span){word, word});
}

/* As in `Base<T>::template convert(x)`, where no template arguments follow. */
static void remove_needless_template(Unit *unit, TokenId word)
{
    const Source *source = unit->source;
    TokenId name = next_token(source, word);

    if (token_is_one_of(source, previous_token(source, word), ":: . ->") &&
        is_identifier(source, name) && !token_is(source, name, "operator") &&
        token_is(source, next_token(source, name), "("))
        remove_tokens(unit, (Span){word, word});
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

/* In `"%"PRIu64` and `extern "C"__global__`, clang takes the macro for a suffix of the string. */
static void part_from_string(Unit *unit, TokenId string)
{
    const Source *source = unit->source;
    TokenId word = next_token(source, string);
    Str text = token_text(source, word);
    bool is_suffix = str_is_one_of(text, "s sv") || token_is(source, string - 1, "operator") ||
                     (str_starts_with(text, "_") && !str_starts_with(text, "__"));

    if (is_identifier(source, word) && !is_suffix &&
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
    return !token_is_one_of(source, next, "for while do") &&
           !map_get(&unit->project->macros, token_text(source, next));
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

/* ---- Pointers as numbers ---- */

/* Whether the token is a variable that is a pointer, with nothing after it that would follow it. */
static bool is_bare_pointer(const Source *source, TokenId id)
{
    if (!is_identifier(source, id) ||
        token_is_one_of(source, next_token(source, id), "[ ( -> . ::") ||
        token_is_one_of(source, previous_token(source, id), "* . -> ::"))
        return false;

    Declared declared = declaration_of(source, id);

    return declared.type.first && (declared.stars || declared.is_array);
}

/* `p`, `&x`, `(p)` or `(p + n)`; a difference of pointers is none. */
static bool starts_address(const Source *source, TokenId id)
{
    if (!token_is(source, id, "("))
        return token_is(source, id, "&") || is_bare_pointer(source, id);
    for (TokenId inner = next_token(source, id); inner && inner < partner_of(source, id);
         inner = next_outer_token(source, inner))
        if (token_is_one_of(source, inner, "- == != < > <= >= ? && ||"))
            return false;
    return !token_is_one_of(source, next_outer_token(source, id), "[ ->") &&
           starts_address(source, next_token(source, id));
}

/* `(unsigned)p & 15` asks for the low bits, which clang gives only by way of a wide integer. */
static void widen_pointer_cast(Unit *unit, TokenId word)
{
    const Source *source = unit->source;
    TokenId open = previous_token(source, word), close = partner_of(source, open);
    TokenId before = previous_token(source, open);

    if (!token_is(source, open, "(") || !close || close > word + 2 ||
        (is_identifier(source, before) && !token_is(source, before, "return")) ||
        token_is_one_of(source, before, ") >") ||
        token_is(source, before - (before > 0), "operator"))
        return;

    BasicType type = basic_type_of(source, inside_of(source, open));

    if (type >= TYPE_INT8 && type <= TYPE_UINT32 &&
        starts_address(source, next_token(source, close)))
        insert_after(unit, close, "(size_t)");
}

static void compare_pointer_for_equality(Unit *unit, TokenId sign)
{
    const Source *source = unit->source;
    TokenId zero = next_token(source, sign), pointer = previous_token(source, sign);

    if (token_is(source, zero, "0") &&
        token_is_one_of(source, next_token(source, zero), ") && || ? ;") &&
        token_is_one_of(source, previous_token(source, pointer), "( && || = return") &&
        is_bare_pointer(source, pointer))
        replace_tokens(unit, (Span){sign, sign}, "!=");
}

/* nvcc, like gcc, counts a void pointer in bytes. */
static void add_to_bytes(Unit *unit, TokenId plus)
{
    const Source *source = unit->source;
    TokenId pointer = previous_token(source, plus);

    if (!is_identifier(source, pointer) ||
        !token_is_one_of(source, previous_token(source, pointer), "( , = return"))
        return;

    Declared declared = declaration_of(source, pointer);

    if (declared.stars == 1 && !declared.is_array && token_is(source, declared.type.last, "void"))
        insert_before(unit, pointer,
                      span_has(source, declared.type, "const") ? "(const char *)" : "(char *)");
}

/* ---- Declarations ---- */

static bool is_label(const Source *source, TokenId id)
{
    return token_is(source, id, "case") ||
           (token_is(source, id, "default") && token_is(source, next_token(source, id), ":"));
}

static bool is_used_in(const Source *source, Str name, Span span)
{
    for (TokenId id = span.first; id && id <= span.last; id = next_token(source, id))
        if (str_equal(token_text(source, id), name))
            return true;
    return false;
}

/* In device code nvcc lets a later case jump past an initialisation. Braces end the variable's
 * scope first, provided that the later cases do not use it. */
static void enclose_case(Unit *unit, TokenId label)
{
    const Source *source = unit->source;
    TokenId colon = label, end = partner_of(source, scope_of(source, label)->open), id;
    bool initialises = false;

    if (!is_label(source, label))
        return;
    while (colon && !token_is(source, colon, ":"))
        colon = next_outer_token(source, colon);
    for (id = next_token(source, colon); id && id < end && !is_label(source, id);)
        id = next_outer_token(source, id);
    if (!id || id >= end)
        return;
    for (TokenId name = next_token(source, colon); name < id;
         name = next_outer_token(source, name)) {
        if (!is_identifier(source, name) || !declared_at(source, name).type.first)
            continue;
        if (is_used_in(source, token_text(source, name), (Span){id, end}))
            return;
        initialises |= token_is_one_of(source, next_token(source, name), "= ( {");
    }
    if (initialises) {
        insert_after(unit, colon, " {");
        insert_after(unit, previous_token(source, id), " }");
    }
}

static bool is_variable_bound(const Source *source, TokenId bound)
{
    Span type = declaration_of(source, bound).type;
    const Scope *function = function_around(source, bound);

    return type.first > function->name && !span_has(source, type, "constexpr") &&
           (type.first < function->open || !span_has(source, type, "const"));
}

/* In host code, `int counts[n] = {0};` with a variable n is gcc's extension. */
static void clear_variable_array(Unit *unit, TokenId equals)
{
    const Source *source = unit->source;
    TokenId close = previous_token(source, equals), open = next_token(source, equals);

    if (!token_is(source, close, "]") || !token_is(source, open, "{") ||
        scope_of(source, equals)->is_device || !function_around(source, equals))
        return;

    TokenId name = previous_token(source, partner_of(source, close)),
            end = partner_of(source, open);
    Span zero = inside_of(source, open), type = declared_at(source, name).type;
    bool is_plain = basic_type_of(source, type) || declared_at(source, name).stars ||
                    (type.last && cuda_name_at(unit, type.last));

    if ((!zero.first || str_is_one_of(span_text(source, zero), "0 NULL nullptr")) && is_plain &&
        !span_has(source, type, "static") && token_is(source, next_token(source, end), ";") &&
        is_variable_bound(source, previous_token(source, close)))
        respell_tokens(unit, (Span){close, end},
                       format(unit->arena, "]; __builtin_memset(%.*s, 0, sizeof %.*s)",
                              STR_ARG(token_text(source, name)),
                              STR_ARG(token_text(source, name))));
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
    {"struct", remove_vector_tag},
    {"extern", hide_built_in_variable},
    {"register", remove_register},
    {"template", remove_needless_template},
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
