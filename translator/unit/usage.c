#include "unit/usage.h"

#include "survey/load.h"

enum { MOST_FUNCTIONS_FOLLOWED = 64 };

static const char inline_words[] = "template inline __inline__ __forceinline__ constexpr static";

static const Scope *outermost_class(const Source *source, const Scope *scope)
{
    const Scope *found = NULL;

    for (; scope->kind != SCOPE_FILE; scope = &source->scopes.items[scope->parent])
        found = scope->kind == SCOPE_CLASS ? scope : found;
    return found;
}

static bool is_inline(const Project *project, const Source *source, const Scope *function)
{
    for (TokenId id = function->head; id && id < function->name; id++) {
        const Macro *macro = map_get(&project->macros, token_text(source, id));

        if (token_is_one_of(source, id, inline_words) ||
            (macro && macro->body.data && str_contains(macro->body, "inline")))
            return true;
    }
    return false;
}

bool is_made_on_demand(const Project *project, const Source *source, const Scope *function)
{
    if (!function || !function->name)
        return false;
    if (function->is_kernel)
        return token_is(source, function->head, "template");
    return outermost_class(source, function) || is_inline(project, source, function);
}

TokenId name_in_uses(const Source *source, const Scope *function)
{
    const Scope *owner = outermost_class(source, function);

    for (TokenId id = function->head; id && id < function->open; id++)
        if (token_is_one_of(source, id, "operator virtual override ~"))
            return owner ? owner->name : NO_TOKEN;
    return function->name;
}

static bool is_named_in_file(const Unit *unit, const Scope *function, int *budget)
{
    const Source *source = unit->source;
    TokenId name = name_in_uses(source, function), close = partner_of(source, function->open);

    if (!name || --*budget < 0)
        return true;
    for (TokenId id = 1; id < source->tokens.count; id++) {
        if (id == name || (id >= function->head && id <= close) ||
            !str_equal(token_text(source, id), token_text(source, name)))
            continue;

        const Scope *user = function_around(source, id);

        if (!is_made_on_demand(unit->project, unit->source, user) ||
            is_named_in_file(unit, user, budget))
            return true;
    }
    return false;
}

static bool has_identifier(ProjectFile *file, Str name)
{
    Arena arena = {0};
    Str text = {0};
    bool is_found = !read_as_surveyed(&arena, file, &text);

    for (const char *cursor = text.data; !is_found && cursor < text.data + text.length;) {
        const char *start = cursor;

        lex_token(&cursor, text.data + text.length);
        is_found = str_equal((Str){start, (size_t)(cursor - start)}, name);
    }
    arena_free(&arena);
    return is_found;
}

/* Members' names are common words, so for those the class's counts. */
static bool is_named_by_unit(const Unit *unit, const Scope *function)
{
    const Scope *owner = outermost_class(unit->source, function);
    Str name = token_text(unit->source, owner && owner->name ? owner->name : function->name);

    each_file_in (includer, &unit->file->reached_by)
        if ((*includer)->kind != FILE_HEADER && has_identifier(*includer, name))
            return true;
    return false;
}

Answer is_ever_used(const Unit *unit, TokenId token)
{
    const Scope *function = function_around(unit->source, token);
    bool is_included = unit->file->reached_by.count > 1;
    int budget = MOST_FUNCTIONS_FOLLOWED;

    /* A macro that makes functions, or its use. */
    if (is_included && (in_macro_body(unit->source, token) ? function != NULL : !function))
        return ANSWER_UNKNOWN;
    if (in_macro_body(unit->source, token) ||
        !is_made_on_demand(unit->project, unit->source, function))
        return ANSWER_YES;
    if (is_included)
        return is_named_by_unit(unit, function) ? ANSWER_YES : ANSWER_UNKNOWN;
    if (unit->file->kind == FILE_HEADER)
        return ANSWER_YES;
    return is_named_in_file(unit, function, &budget) ? ANSWER_YES : ANSWER_NO;
}
