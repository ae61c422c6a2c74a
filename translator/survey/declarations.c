/* Gives each declaration its scope, and keeps those of names that a table has too. */
#include "survey/declarations.h"

#include "lex/declarations.h"

/* For a parameter of a function or template, or a loop's variable: the end of what it serves. */
static TokenId end_of_parameter_scope(const Source *source, TokenId name)
{
    TokenId boundary = boundary_before(source, name);

    if (token_is(source, boundary, "("))
        return statement_end(source, boundary);
    for (TokenId id = previous_token(source, name); id > boundary; id = previous_token(source, id))
        if (token_is(source, id, "template") && template_end(source, id + 1) > name)
            return statement_end(source, name);
    return NO_TOKEN;
}

static void find_scope(const Source *source, TokenId name, Declaration *declaration)
{
    const Scope *scope = scope_of(source, name);
    TokenId end = end_of_parameter_scope(source, name);

    declaration->scope_start = token_at(source, name)->start;
    if (end) {
        declaration->scope_kind = SCOPE_BLOCK;
        declaration->scope_end = token_at(source, end)->end;
        return;
    }
    if (scope->kind == SCOPE_ENUM && !token_is_one_of(source, scope->head + 1, "class struct"))
        scope = &source->scopes.items[scope->parent];
    end = partner_of(source, scope->open);
    declaration->scope_kind = scope->kind == SCOPE_LINKAGE ? SCOPE_FILE : scope->kind;
    declaration->scope_name = token_text(source, scope->name);
    declaration->scope_end = end ? token_at(source, end)->end : UINT32_MAX;
    if (scope->kind == SCOPE_CLASS)
        declaration->scope_start = token_at(source, scope->open)->start;
    if (scope->kind == SCOPE_FILE && in_macro_body(source, name)) {
        declaration->scope_kind = SCOPE_BLOCK;
        declaration->scope_end = directive_of(source, name)->end;
    }
}

bool find_declaration(const Source *source, TokenId name, Declaration *declaration)
{
    TokenId after = next_token(source, name);

    if (!is_surely_declared(source, name))
        return false;
    *declaration = (Declaration){.kind = DECLARES_OTHER, .name = token_text(source, name)};
    find_scope(source, name, declaration);
    if (token_is(source, after, "(") && declaration->scope_kind <= SCOPE_CLASS)
        declaration->kind = token_is(source, statement_end(source, after), "}") ? DEFINES_FUNCTION
                                                                                : DECLARES_FUNCTION;
    return true;
}

static Str kept(ProjectFile *file, Str text)
{
    return (Str){str_copy(&file->arena, text), text.length};
}

void add_declaration(ProjectFile *file, const Source *source, TokenId at, Declaration declaration)
{
    declaration.name = kept(file, declaration.name);
    declaration.scope_name = kept(file, declaration.scope_name);
    declaration.file = file;
    declaration.branch = token_at(source, at)->branch;
    declaration.offset = token_at(source, at)->start;
    vec_push(&file->arena, &file->declarations, declaration);
}

/* `typedef struct CUstream_st *cudaStream_t;` repeats what NVIDIA's header says. */
static bool repeats_nvidias_typedef(const Source *source, TokenId name)
{
    TokenId type = previous_token(source, name);

    if (token_is(source, type, "*"))
        type = previous_token(source, type);

    const NameRow *row = find_name_row(token_text(source, type));
    const NameRow *own_row = find_name_row(token_text(source, name));

    return row && own_row && token_is(source, statement_start(source, name), "typedef");
}

static void note_namespace_alias(ProjectFile *file, const Source *source, TokenId keyword)
{
    bool is_using = token_is(source, previous_token(source, keyword), "using");
    Buffer target = {.arena = &file->arena};
    TokenId id = keyword + (is_using ? 1 : 3);

    if (!is_using && !token_is(source, keyword + 2, "="))
        return;
    id += token_is(source, id, "::");
    for (; is_identifier(source, id) || token_is(source, id, "::"); id++)
        buffer_add(&target, token_text(source, id));

    NamespaceAlias alias = {.name =
                                kept(file, is_using ? str("") : token_text(source, keyword + 1)),
                            .target = buffer_text(&target),
                            .file = file};

    vec_each (earlier, &file->namespace_aliases)
        if (str_equal(earlier->name, alias.name) && str_equal(earlier->target, alias.target))
            return;

    /* Nearly every file has this one, and no table has a name in it. */
    if (!str_is(alias.target, "std"))
        vec_push(&file->arena, &file->namespace_aliases, alias);
}

static bool may_clash(const Source *source, TokenId id)
{
    const Token *token = token_at(source, id);

    return first_name_row(token->text, token->hash) ||
           (scope_of(source, id)->kind <= SCOPE_LINKAGE &&
            token_is(source, next_token(source, id), "(") &&
            str_is_one_of(token->text, HIP_ONLY_FUNCTIONS));
}

void note_declarations(ProjectFile *file, const Source *source)
{
    for (TokenId id = 1; id < source->tokens.count; id++) {
        const Token *token = token_at(source, id);
        Declaration declaration;

        if (token->kind != TOKEN_IDENTIFIER)
            continue;
        if (token_is(source, id, "namespace"))
            note_namespace_alias(file, source, id);
        else if (scope_of(source, id)->kind < SCOPE_FUNCTION && may_clash(source, id) &&
                 find_declaration(source, id, &declaration) &&
                 declaration.scope_kind < SCOPE_FUNCTION && !repeats_nvidias_typedef(source, id))
            add_declaration(file, source, id, declaration);
    }
}
