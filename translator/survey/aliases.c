/* Follows typedefs, macros and base classes, to tell which types may be vectors. */
#include "survey/aliases.h"

#include "survey/declarations.h"
#include "survey/vectors.h"

enum { DEEPEST_ALIAS = 8, MOST_STEPS = 200, LONGEST_ALIAS = 200 };

static void add_link(ProjectFile *file, const Source *source, DeclarationKind kind, TokenId name,
                     TokenId target)
{
    Declaration link = {.kind = kind,
                        .name = token_text(source, name),
                        .detail = token_text(source, target),
                        .scope_kind = scope_of(source, name)->kind};

    if (is_identifier(source, name) && is_identifier(source, target) &&
        !str_equal(link.name, link.detail))
        add_declaration(file, source, name, link);
}

/* The type's last name outside brackets decides, and for std::conditional each of its choices. */
static void add_links(ProjectFile *file, const Source *source, TokenId name, Span type)
{
    TokenId last = NO_TOKEN;

    for (TokenId id = type.first; id && id <= type.last; id = next_outer_token(source, id)) {
        TokenId end = token_is(source, id, "<") ? template_end(source, id) : NO_TOKEN;

        if (token_is_one_of(source, id, "* &"))
            return;
        for (TokenId choice = id; end && choice < end; choice++)
            if (str_starts_with(token_text(source, last), "conditional"))
                add_link(file, source, DECLARES_ALIAS, name, choice);
        if (end)
            id = end;
        else if (is_identifier(source, id) && !token_is(source, id, "const"))
            last = id;
    }
    add_link(file, source, DECLARES_ALIAS, name, last);
}

static void note_alias(ProjectFile *file, const Source *source, TokenId keyword)
{
    TokenId end = keyword;

    while (end && end < keyword + LONGEST_ALIAS && !token_is_one_of(source, end, "; , {")) {
        TokenId close = token_is(source, end, "<") ? template_end(source, end) : NO_TOKEN;

        end = next_outer_token(source, close ? close : end);
    }
    if (end < keyword + 3 || !token_is_one_of(source, end, "; ,"))
        return;
    if (token_is(source, keyword, "typedef"))
        add_links(file, source, end - 1, (Span){keyword + 1, end - 2});
    else if (token_is(source, keyword + 2, "="))
        add_links(file, source, keyword + 1, (Span){keyword + 3, end - 1});
}

void note_links(ProjectFile *file, const Source *source)
{
    for (TokenId id = 1; id < source->tokens.count; id++)
        if ((token_is(source, id, "typedef") || token_is(source, id, "using")) &&
            scope_of(source, id)->kind <= SCOPE_CLASS)
            note_alias(file, source, id);
    vec_each (scope, &source->scopes)
        if (scope->kind == SCOPE_CLASS && token_is(source, scope->name + 1, ":"))
            add_link(file, source, DECLARES_DERIVED, scope->name, scope->open - 1);
}

typedef struct {
    const Project *project;
    const ProjectFile *file;
    int steps;
} Search;

static bool leads_to_vector(Search *search, Str name, bool may_be_member, int depth);

/* A macro that pastes may well make `float2` of `float` and `2`. */
static bool macro_leads_to_vector(Search *search, const Macro *macro, int depth)
{
    if (!macro->body.data || (macro->file && !files_share_unit(macro->file, search->file)))
        return false;
    if (macro->is_function || str_contains(macro->body, "("))
        return (depth || !macro->is_function) &&
               map_get(&search->project->pasting_macros, macro->name);
    return leads_to_vector(search, macro->body, true, depth + 1);
}

static bool leads_to_vector(Search *search, Str name, bool may_be_member, int depth)
{
    if (depth > DEEPEST_ALIAS || ++search->steps > MOST_STEPS)
        return false;
    if (depth && vector_type_named(name).length)
        return true;
    for (const Macro *macro = map_get(&search->project->macros, name); macro;
         macro = macro->same_name)
        if (macro_leads_to_vector(search, macro, depth))
            return true;
    for (const Declaration *link = map_get(&search->project->declarations, name); link;
         link = link->same_name)
        if ((link->kind == DECLARES_ALIAS || link->kind == DECLARES_DERIVED) &&
            (may_be_member || link->scope_kind != SCOPE_CLASS) &&
            files_share_unit(link->file, search->file) &&
            leads_to_vector(search, link->detail, true, depth + 1))
            return true;
    return false;
}

bool may_stand_for_vector(const Project *project, const ProjectFile *file, Str name,
                          bool may_be_member)
{
    return leads_to_vector(&(Search){project, file, 0}, name, may_be_member, 0);
}

/* Empty where the definitions disagree, or where there is none. */
static Str only_meaning(const Project *project, const ProjectFile *file, Str name, uint32_t offset)
{
    Str meaning = str("");

    for (const Declaration *alias = map_get(&project->declarations, name); alias;
         alias = alias->same_name) {
        bool is_outer_alias = alias->kind == DECLARES_ALIAS && alias->scope_kind < SCOPE_CLASS &&
                              files_share_unit(alias->file, file);

        if (!is_outer_alias && !alias_holds_at(alias, file, offset))
            continue;

        Str detail = vector_type_named(alias->detail).length ? vector_type_named(alias->detail)
                                                             : alias->detail;

        if (meaning.length && !str_equal(meaning, detail) &&
            !(is_vector_name(meaning) && is_vector_name(detail) &&
              length_of_vector(meaning) == length_of_vector(detail)))
            return str("");
        meaning = detail;
    }
    return meaning;
}

Str vector_behind_alias(const Project *project, const ProjectFile *file, Str name, uint32_t offset)
{
    for (int depth = 0; name.length && depth < DEEPEST_ALIAS; depth++) {
        name = only_meaning(project, file, name, offset);
        if (is_vector_name(name))
            return name;
    }
    return str("");
}
