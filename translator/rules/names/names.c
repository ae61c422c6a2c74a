/* Gives each of NVIDIA's names what its row in the tables says. */
#include "rules/rules.h"

/* These add overloads that nvcc declares by itself, to names that other code uses too. The first
 * mends host code alone. */
#define HOST_MATH_HEADER "host_math.h"
#define OVERLOAD_HEADERS " math_overloads.h math_integers.h min_max.h bessel.h norms.h"
#define MATH_HEADERS HOST_MATH_HEADER OVERLOAD_HEADERS " mode_arithmetic.h"

static bool may_call_nvcc_math(const Unit *unit, TokenId token, Str header)
{
    const Source *source = unit->source;
    const Scope *scope = scope_of(source, token);

    if (str_is(header, HOST_MATH_HEADER) && scope->is_device && !scope->is_host)
        return false;
    if (!token_is(source, next_token(source, token), "(") && !in_macro_body(source, token))
        return false;
    return is_read_by_nvcc(unit);
}

/* A header's cell may end in "?a,b": it is needed only in a file that has one of these words. */
static bool header_applies(const Unit *unit, TokenId token, Str header, Str words)
{
    if (str_is_one_of(header, MATH_HEADERS) && !may_call_nvcc_math(unit, token, header))
        return false;
    /* As in Boost's `half<Real>()`. */
    if (token_is(unit->source, token, "half") && token_is(unit->source, token + 1, "<"))
        return false;
    if (words.length == 0)
        return true;
    for (Str word; str_split(&words, ',', &word);)
        if (file_has_text(unit, word))
            return true;
    return false;
}

static void need_header_of(Unit *unit, TokenId token, const NameRow *row)
{
    Str words = str(row->header), header;

    str_split(&words, '?', &header);
    if (header_applies(unit, token, header, words))
        need_header(unit, token, str_copy(unit->arena, header));
}

static const char *spelled_out(const Unit *unit, const NameRow *row)
{
    bool is_qualified = row->qualifier && row->qualifier[0] != '.';

    return is_qualified ? format(unit->arena, "%s::%s", row->qualifier, row->cuda) : row->cuda;
}

static void report_advice(Unit *unit, TokenId token, const NameRow *row)
{
    const Source *source = unit->source;
    DiagnosticId id = row->advice->diagnostic;
    DirectiveKind line = directive_of(source, token)->kind;
    const char *what = "may give other results on AMD";

    /* host_api.c says these where the difference shows. */
    if (id == DIAG_RENUMBERED_ENUM || id == DIAG_REORDERED_MEMBERS)
        return;
    if (strcmp(row->cuda, "__isGlobal") == 0 && !file_has_text(unit, str("__constant__")))
        return;
    /* To test whether a name is defined does no harm. */
    if (line == DIRECTIVE_IF || line == DIRECTIVE_ELSE || line == DIRECTIVE_UNDEF)
        return;
    if (diagnostic_rows[id].severity == SEVERITY_ERROR)
        what = "has no counterpart in HIP";
    else if (diagnostic_rows[id].severity == SEVERITY_NOTE)
        what = "takes a slower path on AMD";

    report(unit, token,
           (Report){.id = id,
                    .cure = row->advice->text,
                    .has_stand_in = id == DIAG_NO_TWIN && row->replacement},
           "'%s' %s", spelled_out(unit, row), what);
}

static void note_rocm_version(Unit *unit, TokenId token, const char *version)
{
    ProjectFile *file = unit->file;

    if (liveness_of(reach_at(unit, token)) != DEAD &&
        (!file->least_rocm || strverscmp(file->least_rocm, version) < 0))
        file->least_rocm = version;
}

static bool is_tested_for_definition(const Source *source, TokenId token)
{
    TokenId before = token - 1 - token_is(source, token - 1, "(");

    return token_at(source, token)->directive &&
           token_is_one_of(source, before, "defined ifdef ifndef elifdef elifndef");
}

static void respell(Unit *unit, TokenId token, const NameRow *row)
{
    Span span = {token, token};

    if (!unit->settings->single_source || row->qualifier)
        replace_tokens(unit, span, row->replacement);
    else if (strcmp(row->cuda, "warpSize") == 0) /* A macro would catch the property too. */
        respell_tokens(unit, span, row->replacement);
    else
        need_alias(unit, token, row);
}

void apply_name_row(Unit *unit, TokenId token, const NameRow *row)
{
    if (row->advice)
        report_advice(unit, token, row);
    if (row->replacement && row->header)
        need_header_of(unit, token, row);
    /* Programs use NCCL's newer names under tests of its version, and build with any RCCL. */
    if (row->rocm && !(strcmp(row->table, "nccl") == 0 && token_at(unit->source, token)->branch))
        note_rocm_version(unit, token, row->rocm);
    if (!row->replacement || strcmp(row->cuda, row->replacement) == 0)
        return;
    if (token_is(unit->source, token, row->cuda) && !is_claimed(unit, token))
        respell(unit, token, row);
    else
        need_alias(unit, token, row);
}

/* Outside a .cu file, `#ifdef CUDART_VERSION` asks whether the runtime's header is included. Ours
 * is defined in any case. */
static bool asks_for_runtime_header(const Unit *unit, TokenId token, const NameRow *row)
{
    return unit->file->kind != FILE_CUDA && !unit->settings->single_source && row->replacement &&
           strcmp(row->replacement, "CU2HIP_CUDA_VERSION") == 0 &&
           is_tested_for_definition(unit->source, token);
}

/* As in `#if defined(__CUDACC__) || defined(__HIPCC__)`. */
static bool is_tested_beside_twin(const Source *source, TokenId token, const NameRow *row)
{
    Span line = directive_of(source, token)->span;

    if (!row->replacement || !is_tested_for_definition(source, token) ||
        in_macro_body(source, token))
        return false;
    for (TokenId id = line.first; id <= line.last; id++)
        if (id != token && token_is(source, id, row->replacement))
            return true;
    return false;
}

/* `#pragma push_macro("name")` must save the macro that the #undef after it removes. */
static void rename_saved_macros(Unit *unit)
{
    const Source *source = unit->source;

    vec_each (line, &source->directives) {
        TokenId quoted = line->span.first + 4;

        if (line->kind != DIRECTIVE_PRAGMA || quoted > line->span.last ||
            !token_is_one_of(source, quoted - 2, "push_macro pop_macro") ||
            token_at(source, quoted)->kind != TOKEN_STRING || token_text(source, quoted).length < 2)
            continue;

        Str text = token_text(source, quoted);
        const NameRow *row = renamed_macro(unit, str_slice(text, 1, text.length - 1));

        if (row)
            respell_tokens(unit, (Span){quoted, quoted},
                           format(unit->arena, "\"%s\"", row->replacement));
    }
}

void rewrite_names(Unit *unit)
{
    rename_saved_macros(unit);
    for (TokenId id = 1; id < unit->source->tokens.count; id++) {
        const NameRow *row = is_claimed(unit, id) ? NULL : cuda_name_at(unit, id);

        if (!row || is_ported(unit, id) || is_tested_beside_twin(unit->source, id, row))
            continue;
        if (asks_for_runtime_header(unit, id, row))
            replace_tokens(unit, (Span){id, id}, "HIP_INCLUDE_HIP_HIP_RUNTIME_API_H");
        else
            apply_name_row(unit, id, row);
    }
}
