/* Clang copies every constant at file scope to the device. If other units can name it, it is
 * emitted there, and a host function whose address it holds is then missing at the link. As an
 * inline variable it is emitted only where it is used. */
#include "lex/declared.h"
#include "rules/rules.h"
#include "survey/load.h"
#include "survey/signatures.h"

#define MARK "CU2HIP_HOST_TABLE"

typedef struct {
    Unit *unit;
    Map functions; /* The names of those that the host alone has. */
    bool has_own, has_included;
    Buffer included; /* The text of the files that this one includes. */
} Search;

static void add_functions(Search *search, const Source *source)
{
    Arena *arena = search->unit->arena;
    FunctionHeads heads = find_function_heads(arena, source);

    vec_each (head, &heads)
        if (!span_has(source, specifiers_of(source, head), "__device__") &&
            !span_has(source, specifiers_of(source, head), "__global__"))
            map_put(arena, &search->functions, token_text(source, head->name), search);
}

static void read_included(Search *search)
{
    Unit *unit = search->unit;

    if (search->has_included)
        return;
    search->has_included = true;
    each_file_in (file, &unit->file->reaches) {
        Str bytes;

        if (*file == unit->file || !(*file)->has_tokens ||
            !read_as_surveyed(unit->arena, *file, &bytes))
            continue;
        buffer_add(&search->included, bytes);
        add_functions(search, lex_source(unit->arena, bytes));
    }
}

static bool is_address(const Source *source, TokenId id)
{
    return is_identifier(source, id) && token_is_one_of(source, next_token(source, id), ", } ; <");
}

static bool holds_host_function(Search *search, Span value, bool asks_included)
{
    const Source *source = search->unit->source;

    for (TokenId id = value.first; id && id <= value.last; id++) {
        if (!is_address(source, id))
            continue;
        if (!search->has_own)
            add_functions(search, source);
        search->has_own = true;
        if (asks_included)
            read_included(search);
        if (map_get(&search->functions, token_text(source, id)))
            return true;
    }
    return false;
}

/* The last identifier of `name`, `name[2]` or `(*name[2])(int)`. */
static TokenId declared_name(const Source *source, Span head)
{
    TokenId id = head.last;

    while (id > head.first && token_is_one_of(source, id, "] )")) {
        TokenId before = previous_token(source, partner_of(source, id));

        id = token_is(source, id, ")") && token_is(source, before, ")") ? before - 1 : before;
    }
    return is_identifier(source, id) ? id : NO_TOKEN;
}

static bool may_be_copied(const Source *source, Span head)
{
    for (TokenId id = head.first; id <= head.last; id++)
        if (token_is_one_of(
                source, id,
                "static inline template using typedef operator __device__ __constant__ " MARK))
            return false;
    return span_has(source, head, "const") || span_has(source, head, "constexpr");
}

static bool is_declared_above(const Source *source, TokenId name)
{
    for (TokenId id = 1; id < name; id++)
        if (mentions(source, id, name) && scope_of(source, id)->kind <= SCOPE_NAMESPACE)
            return true;
    return false;
}

static bool is_named_in_headers(Search *search, TokenId name)
{
    Unit *unit = search->unit;

    read_included(search);
    return str_contains(buffer_text(&search->included),
                        str_copy(unit->arena, token_text(unit->source, name)));
}

/* `start` is the '=' or the '{' after the declarator. */
static void check_definition(Search *search, TokenId start, Span value)
{
    Unit *unit = search->unit;
    const Source *source = unit->source;
    Span head = {statement_start(source, start), previous_token(source, start)};
    TokenId name = head.first && head.first < start ? declared_name(source, head) : NO_TOKEN;

    if (!name || token_is_one_of(source, boundary_before(source, start), "( [") ||
        !may_be_copied(source, head))
        return;

    bool is_external = token_is(source, name - 1, "::") || token_is(source, head.first, "extern");

    /* An earlier declaration may make it extern. */
    if (!holds_host_function(search, value, is_external) ||
        !(is_external || is_declared_above(source, name) || is_named_in_headers(search, name)))
        return;
    insert_before(unit,
                  head.first + (token_at(source, head.first + 1)->kind == TOKEN_STRING ? 2 : 0),
                  MARK " ");
    need_header(unit, head.first, "portable.h");
}

void keep_tables_on_host(Unit *unit)
{
    const Source *source = unit->source;
    Search search = {.unit = unit, .included.arena = unit->arena};

    if (unit->outer || !is_read_by_nvcc(unit))
        return;
    for (TokenId id = 1; id < source->tokens.count; id++)
        if (token_is(source, id, "=") && !token_at(source, id)->directive &&
            scope_of(source, id)->kind <= SCOPE_NAMESPACE)
            check_definition(&search, id, value_after(source, id));
    vec_each (scope, &source->scopes) {
        TokenId open = scope->open;

        if (scope->kind == SCOPE_BLOCK && !token_at(source, open)->directive &&
            source->scopes.items[scope->parent].kind <= SCOPE_NAMESPACE &&
            !span_has(source, (Span){statement_start(source, open), open}, "="))
            check_definition(&search, open, (Span){open, partner_of(source, open)});
    }
}
