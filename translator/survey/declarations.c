/* Tokens tell a declaration by what stands before the name: a type, and nothing else since the
 * start of the statement or parameter. */
#include "survey/declarations.h"

#define TYPE_WORDS "void bool char short int long float double signed unsigned auto size_t"
#define QUALIFIER_WORDS "const volatile __restrict__ __restrict restrict"
#define SPECIFIER_WORDS                                                                            \
    QUALIFIER_WORDS " static extern inline constexpr register mutable virtual explicit friend "    \
                    "typedef thread_local __device__ __host__ __global__ __shared__ "              \
                    "__constant__ __managed__ __forceinline__ __inline__ __noinline__"
#define NON_TYPE_WORDS                                                                             \
    "xor bitand bitor not_eq co_yield "                                                            \
    "return else case new delete throw sizeof do goto and or not co_return co_await operator "     \
    "using namespace template typename public private protected struct class union enum defined"

static bool is_type_name(const Source *source, TokenId id)
{
    return is_identifier(source, id) && !token_is_one_of(source, id, NON_TYPE_WORDS) &&
           !token_is_one_of(source, id, SPECIFIER_WORDS);
}

static bool looks_like_macro(Str name)
{
    for (size_t i = 0; i < name.length; i++)
        if (name.data[i] >= 'a' && name.data[i] <= 'z')
            return false;
    return name.length > 2;
}

static bool is_local(const Source *source, TokenId id)
{
    return scope_of(source, id)->kind >= SCOPE_FUNCTION;
}

/* Where the statement that goes on at `id` ends: its ';', or the end of its body. */
static TokenId statement_end(const Source *source, TokenId id)
{
    for (int steps = 0; steps < LONGEST_STATEMENT && !token_is_one_of(source, id, "; }"); steps++) {
        TokenId next = next_outer_token(source, id);

        if (!next || (token_is(source, id, "{") && !token_is_one_of(source, next, ", {")))
            return partner_of(source, id) > id ? partner_of(source, id) : id;
        id = next;
    }
    return id;
}

/* `i < n && j > k` holds no template's arguments. */
static TokenId start_of_type_arguments(const Source *source, TokenId close)
{
    TokenId open = template_start(source, close);

    for (TokenId id = open; id && id < close; id = next_outer_token(source, id))
        if (token_is_one_of(source, id, "&& || ? & | == != and or"))
            return NO_TOKEN;
    return open;
}

/* `a * b` and `a < b > c` are declarations only where no expression would stand. */
static bool type_starts_declaration(const Source *source, TokenId last)
{
    bool is_surely_type = false;
    TokenId id = last;

    while (id) {
        if (token_is_one_of(source, id, "> >> >>>"))
            id = start_of_type_arguments(source, id);
        else if (!token_is(source, id, "::") &&
                 (!is_identifier(source, id) || token_is_one_of(source, id, "return case else")))
            break;
        if (!id)
            return false;
        is_surely_type |= token_is_one_of(source, id, TYPE_WORDS " " SPECIFIER_WORDS);
        id = previous_token(source, id);
    }
    if (is_surely_type)
        return true;
    if (!token_is_one_of(source, id, "; { }"))
        return !id && !in_macro_body(source, last);

    /* Neither a loop's condition nor an item of a list in braces is a statement. */
    bool is_condition =
        token_is(source, id, ";") && token_is(source, boundary_before(source, id), "(");

    return !is_condition &&
           (!is_local(source, last) || token_is(source, statement_end(source, last), ";"));
}

static bool follows_type(const Source *source, TokenId name)
{
    TokenId id = previous_token(source, name);
    bool is_indirect = false;

    for (; token_is_one_of(source, id, "* & && inline __forceinline__ " QUALIFIER_WORDS);
         id = previous_token(source, id))
        is_indirect |= !is_identifier(source, id);
    if (token_is_one_of(source, id, "> >> >>>"))
        return type_starts_declaration(source, id);
    if (!is_type_name(source, id))
        return false;
    if (is_indirect)
        return type_starts_declaration(source, id);

    /* `UNROLL cudaFree(p);` is a call after a macro. */
    bool is_call = token_is(source, next_token(source, name), "(");

    return !is_call || !looks_like_macro(token_text(source, id)) ||
           (!is_local(source, name) && !in_macro_body(source, name));
}

/* `int first = 1, name`: the statement starts with a type and a name. */
static bool continues_declaration(const Source *source, TokenId name)
{
    TokenId comma = previous_token(source, name);

    while (token_is_one_of(source, comma, "* &"))
        comma = previous_token(source, comma);
    if (!token_is(source, comma, ","))
        return false;

    TokenId boundary = boundary_before(source, comma);
    bool is_for = token_is(source, previous_token(source, boundary), "for");

    if ((!boundary && in_macro_body(source, name)) ||
        (token_is_one_of(source, boundary, "( [") && !is_for))
        return false;
    TokenId first_name = NO_TOKEN;

    for (TokenId id = statement_start(source, comma); id && id < comma;
         id = next_outer_token(source, id)) {
        if (token_is(source, id, "<") && template_end(source, id))
            id = template_end(source, id);
        else if (!first_name && token_is_one_of(source, next_token(source, id), "= , ( [ {"))
            first_name = id;
        if (id > comma)
            return false;
    }
    return is_identifier(source, first_name) && follows_type(source, first_name);
}

static bool defines_type(const Source *source, TokenId name)
{
    TokenId before = previous_token(source, name), after = next_token(source, name);

    if (token_is_one_of(source, before, "struct class union enum typename"))
        return token_is_one_of(source, after, "{ : final") ||
               (token_is_one_of(source, after, ", > =") && token_is(source, before, "typename"));
    if (token_is(source, before, "using"))
        return token_is(source, after, "=");
    if (token_is(source, before, "}") && token_is_one_of(source, after, "; ,")) {
        ScopeKind closed = scope_of(source, before - 1)->kind;

        return closed == SCOPE_CLASS || closed == SCOPE_ENUM;
    }
    return scope_of(source, name)->kind == SCOPE_ENUM && token_is_one_of(source, before, "{ ,");
}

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

bool read_declaration(const Source *source, TokenId name, Declaration *declaration)
{
    TokenId after = next_token(source, name);

    if ((token_at(source, name)->directive && !in_macro_body(source, name)) ||
        token_is_one_of(source, name, ATTRIBUTE_WORDS))
        return false;
    if (!defines_type(source, name) &&
        !(token_is_one_of(source, after, "; = , ( [ ) { : >") &&
          (follows_type(source, name) || continues_declaration(source, name))))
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
        else if (!is_local(source, id) && may_clash(source, id) &&
                 read_declaration(source, id, &declaration) &&
                 declaration.scope_kind < SCOPE_FUNCTION && !repeats_nvidias_typedef(source, id))
            add_declaration(file, source, id, declaration);
    }
}
