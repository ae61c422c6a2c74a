/* With -fopenmp, nvcc defines _OPENMP in both passes, and clang in the host's alone. Nothing tells
 * the device pass, so where that matters the build has to; cu2hip-nvcc does. */
#include "rules/dialect/census.h"
#include "rules/rules.h"

static bool tests_openmp(const Source *source, const Directive *line)
{
    for (TokenId id = line->span.first; id && id <= line->span.last; id++)
        if (token_is(source, id, "_OPENMP"))
            return true;
    return false;
}

/* The first token after the #endif of the #if that a line belongs to. */
static TokenId end_of_arms(const Source *source, const Directive *line)
{
    const Directive *end = source->directives.items + source->directives.count;

    for (int depth = 1; depth > 0 && line + 1 < end;) {
        line++;
        depth += (line->kind == DIRECTIVE_IF) - (line->kind == DIRECTIVE_ENDIF);
    }
    return line->span.last + 1;
}

/* Whether the token is device code, or declares a name that device code uses. A data member changes
 * its class for the device too. */
static bool matters_to_device(const Unit *unit, TokenId id)
{
    const Source *source = unit->source;
    const Scope *scope = scope_of(source, id);
    const Directive *line = directive_of(source, id);

    if (line->kind == DIRECTIVE_DEFINE && id == line->span.first + 2)
        return is_named_on_device(unit, token_text(source, id));
    if (token_at(source, id)->directive || !is_identifier(source, id))
        return false;
    if (scope->is_device || spaces_of_word(token_text(source, id)) & ON_DEVICE)
        return true;
    if (scope->kind >= SCOPE_FUNCTION ||
        !token_is_one_of(source, next_token(source, id), "; = [ {"))
        return false;
    return is_named_on_device(unit, token_text(source, id)) ||
           (scope->kind == SCOPE_CLASS && !token_is_one_of(source, id, "const noexcept override") &&
            (!scope->name || is_named_on_device(unit, token_text(source, scope->name))));
}

static bool is_seen_to(const Unit *unit)
{
    Viewpoint from = viewpoint_at(unit, NO_TOKEN);

    return unit->settings->definitions_are_complete ||
           find_macro(&from, str("CU2HIP_OPENMP"), NULL);
}

void check_openmp_macro(Unit *unit)
{
    const Source *source = unit->source;
    Report what = {.id = DIAG_DIFFERS,
                   .cure = "If you compile with -fopenmp, add -DCU2HIP_OPENMP. Given to cu2hip, "
                           "that flag silences this."};

    if (!file_has_text(unit, str("_OPENMP")) || !is_read_by_nvcc(unit))
        return;
    vec_each (line, &source->directives) {
        if ((line->kind != DIRECTIVE_IF && line->kind != DIRECTIVE_ELSE) ||
            !tests_openmp(source, line))
            continue;

        TokenId id = line->span.last + 1, end = end_of_arms(source, line);

        while (id < end && !matters_to_device(unit, id))
            id++;
        if (id >= end)
            continue;
        need_header(unit, line->span.first, "openmp.h");
        if (!is_seen_to(unit))
            report(unit, line->span.first, what,
                   "device code depends on _OPENMP, which clang defines in the host pass alone");
    }
}
