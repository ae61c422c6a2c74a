/* Turns NVIDIA's headers into ROCm's or ours. */
#include "base/paths.h"
#include "unit/edits.h"
#include "rules/rules.h"
#include "survey/predefined.h"
#include "unit/spellings.h"
#include "unit/shield.h"
#include "tables/templates.h"
#include "tables/mappings.h"

#define PLATFORM_TEST "#ifndef __HIP_PLATFORM_AMD__\n"

static const Directive *line_of(const Unit *unit, const Inclusion *inclusion)
{
    return &unit->source->directives.items[inclusion->directive];
}

static TokenId name_token(const Unit *unit, const Inclusion *inclusion)
{
    return line_of(unit, inclusion)->span.first + 2;
}

static const IncludeRow *row_of(const Unit *unit, const Inclusion *inclusion)
{
    if (inclusion->file || is_ported(unit, name_token(unit, inclusion)))
        return NULL;
    return find_include_row(inclusion->name);
}

static void provide(Unit *unit, TokenId token, const char *header)
{
    if (header[0] != '<' && strcmp(header, ALIAS_HEADER) != 0)
        strings_add_once(&unit->file->arena, &unit->file->support_headers, header);
    vec_push(unit->arena, &unit->edits->provided, (Need){.token = token, .header = header});
}

/* A '*' in a replacement stands for what the row's '*' has matched. */
static Strings replacements_of(Unit *unit, const IncludeRow *row, Str name)
{
    Str matched = str_slice(name, strcspn(row->cuda, "*"), name.length);
    Strings headers = {0};

    for (Str rest = str(row->replacements), word; str_split(&rest, ' ', &word);) {
        Str before = word;
        bool has_star = str_split(&word, '*', &before) && before.data[before.length] == '*';

        vec_push(unit->arena, &headers,
                 format(unit->arena, "%.*s%.*s%.*s", STR_ARG(before),
                        has_star ? (int)matched.length : 0, matched.data, STR_ARG(word)));
    }
    return headers;
}

static bool is_unchanged(Str name, const char *header)
{
    return header[0] == '<' && str_equal(name, (Str){header + 1, strlen(header) - 2});
}

/* The survey has cut "../third_party/thrust/sort.h" down to the header's usual name. */
static bool leads_to_copy(const Unit *unit, const Inclusion *inclusion)
{
    const Token *name = token_at(unit->source, name_token(unit, inclusion));

    return name->kind == TOKEN_STRING && name->text.length != inclusion->name.length + 2;
}

static void mark_as_included(ProjectFile *fragment, const char *header)
{
    vec_each (needed, &fragment->needed_headers)
        needed->is_included |= strcmp(needed->header, header) == 0;
}

/* A user's header may lie beside the file, where only quotes find it. */
static const char *spelling_for(const Unit *unit, const Inclusion *inclusion, const char *header)
{
    if (inclusion->is_quoted && is_users_header(inclusion->name))
        return format(unit->arena, "\"%.*s\"", (int)strlen(header) - 2, header + 1);
    return include_spelling(unit, header);
}

static void replace_inclusion(Unit *unit, const Inclusion *inclusion, Strings headers)
{
    TokenId name = name_token(unit, inclusion);
    uint32_t line_start = offset_before_line(unit->source, name - 2);
    Shield shield = shield_for(unit, line_start, headers);
    bool is_shielded =
        *shield.before && headers.count && !is_unchanged(inclusion->name, headers.items[0]);

    if (is_shielded)
        insert_lines(unit, line_start, shield.before);
    vec_each (header, &headers) {
        const char *spelling = spelling_for(unit, inclusion, *header);

        /* Within braces it would declare things there, so it also goes before them. */
        if ((inclusion->in_braces || unit->file->is_fragment) && !is_users_header(inclusion->name))
            need_header(unit, name, *header);
        if (!inclusion->in_braces)
            mark_as_included(unit->file, *header);
        provide(unit, name, *header);
        if (is_unchanged(inclusion->name, *header) && !leads_to_copy(unit, inclusion))
            continue;
        if (**header == '<' && needs_platform(unit))
            include_before(unit, name - 2, PLATFORM_HEADER);
        if (header == headers.items)
            replace_tokens(unit, (Span){name, name}, spelling);
        else
            insert_lines_after(unit, line_of(unit, inclusion),
                               format(unit->arena, "#include %s\n", spelling));
    }
    if (is_shielded)
        insert_lines_after(unit, line_of(unit, inclusion), shield.after);
}

static bool is_nvidias_line(const Unit *unit, const Inclusion *inclusion)
{
    const IncludeRow *row = row_of(unit, inclusion);

    return row && row->replacements && !is_unchanged(str(row->cuda), row->replacements);
}

/* Under --single-source: cuda_to_hip.h has ROCm's headers, and NVIDIA's are kept for nvcc. */
static void guard_inclusion(Unit *unit, const Inclusion *inclusion, Strings headers)
{
    const Inclusion *first = unit->file->inclusions.items,
                    *last = vec_last(&unit->file->inclusions);
    TokenId name = name_token(unit, inclusion);

    vec_each (header, &headers)
        need_header(unit, name - 2, *header);
    if (!is_nvidias_line(unit, inclusion))
        return;
    if (inclusion == first || name_token(unit, inclusion - 1) != name - 3 ||
        !is_nvidias_line(unit, inclusion - 1))
        insert_lines(unit, offset_before_line(unit->source, name - 2), PLATFORM_TEST);
    if (inclusion == last || name_token(unit, inclusion + 1) != name + 3 ||
        !is_nvidias_line(unit, inclusion + 1))
        insert_lines_after(unit, line_of(unit, inclusion), "#endif\n");
}

static void apply_row(Unit *unit, const Inclusion *inclusion, const IncludeRow *row)
{
    ProjectFile *file = unit->file;
    TokenId name = name_token(unit, inclusion);

    if (row->advice)
        report(unit, name, (Report){.id = row->advice->diagnostic, .cure = row->advice->text},
               row->replacements ? "<%s> is not quite the same on AMD"
               : row->advice->diagnostic == DIAG_PYTORCH_EXTENSION
                   ? "<%s> is PyTorch's, and stays as it is"
                   : "<%s> has no counterpart in ROCm",
               inclusion->name.data);
    if (row->link && liveness_of(reach_at(unit, name)) != DEAD)
        for (Str rest = str(row->link), flag; str_split(&rest, ' ', &flag);)
            strings_add_once(&file->arena, &file->link_flags, str_copy(unit->arena, flag));
    if (!row->replacements)
        return;

    Strings headers = replacements_of(unit, row, inclusion->name);

    if (unit->settings->single_source)
        guard_inclusion(unit, inclusion, headers);
    else
        replace_inclusion(unit, inclusion, headers);
}

/* A header may be within extern "C" for one includer only. The others leave it to include ROCm's
 * headers itself, under its own conditions. */
static void take_over_needs(Unit *unit, const Inclusion *inclusion)
{
    vec_each (needed, &inclusion->file->needed_headers) {
        bool is_served = needed->is_included && !inclusion->in_braces;

        if (!is_served || unit->file->is_fragment || unit->settings->single_source)
            need_header(unit, name_token(unit, inclusion), needed->header);
        if (is_served)
            mark_as_included(unit->file, needed->header);
    }
}

/* As in the output of HIPIFY, or of release 0.1. */
static bool is_bare_runtime(const Unit *unit, const Inclusion *inclusion)
{
    return str_is(inclusion->name, "hip/hip_runtime.h") && !inclusion->file &&
           !unit->settings->single_source && !is_ported(unit, name_token(unit, inclusion));
}

static void replace_runtime(Unit *unit, TokenId name)
{
    replace_tokens(unit, (Span){name, name}, include_spelling(unit, RUNTIME_HEADER));
    provide(unit, name, RUNTIME_HEADER);
}

/* The file, or the support files, may have moved since an earlier run wrote the line. */
static void keep_our_header(Unit *unit, const Inclusion *inclusion, const char *header)
{
    TokenId name = name_token(unit, inclusion);
    const char *spelling = include_spelling(unit, header);

    provide(unit, name, header);
    if (unit->file->way_to_support && inclusion->is_quoted &&
        token_at(unit->source, name)->kind == TOKEN_STRING &&
        !token_is(unit->source, name, spelling))
        respell_tokens(unit, (Span){name, name}, spelling);
}

static void note_other_inclusion(Unit *unit, const Inclusion *inclusion)
{
    TokenId name = name_token(unit, inclusion);
    const char *support = support_header_named(inclusion->name);
    bool is_alias = !inclusion->file && strcmp(path_base(inclusion->name.data), ALIAS_HEADER) == 0;

    if (inclusion->file && inclusion->file->is_fragment && inclusion->file != unit->file)
        take_over_needs(unit, inclusion);
    else if (is_bare_runtime(unit, inclusion))
        replace_runtime(unit, name);
    else if (support)
        keep_our_header(unit, inclusion, support);
    else if (is_alias && unit->settings->single_source)
        keep_our_header(unit, inclusion, ALIAS_HEADER);
    else if (is_alias)
        provide(unit, name, ALIAS_HEADER);
    else if (!inclusion->file)
        provide(unit, name, format(unit->arena, "<%s>", inclusion->name.data));
}

/* A test for a header of NVIDIA's gets the answer that holds for its translation. */
static void answer_header_tests(Unit *unit)
{
    const Source *source = unit->source;

    if (!str_contains(source->bytes, "__has_include"))
        return;
    for (TokenId id = 1; id < source->tokens.count; id++) {
        if (!token_is(source, id, "__has_include") || !partner_of(source, id + 1))
            continue;

        Span test = {id, partner_of(source, id + 1)}, operand = inside_of(source, id + 1);
        const IncludeRow *row =
            tested_include_row(unit->arena, pieces_of_span(unit->arena, source, operand));

        if (!row || !row->replacements || token_is(source, id - 3, "__HIP_PLATFORM_AMD__"))
            continue;
        if (unit->settings->single_source) {
            respell_tokens(unit, test,
                           format(unit->arena, "(defined(__HIP_PLATFORM_AMD__) || %s)",
                                  edited_text(unit, test)));
            need_header(unit, id, ALIAS_HEADER);
        } else {
            replace_tokens(
                unit, test,
                format(unit->arena, "1 /* has %.*s */", STR_ARG(span_text(source, operand))));
        }
    }
}

void rewrite_includes(Unit *unit)
{
    if (unit->outer)
        return;
    answer_header_tests(unit);
    vec_each (inclusion, &unit->file->inclusions) {
        const IncludeRow *row = row_of(unit, inclusion);

        if (row)
            apply_row(unit, inclusion, row);
        else
            note_other_inclusion(unit, inclusion);
    }
}
