#include "rules/dialect/census.h"

#include "lex/declared.h"
#include "syntax/outline.h"

#include <pthread.h>

/* A constant's value, or the body of a class or a constexpr function, in one file. */
typedef struct Definition {
    const ProjectFile *file;
    Str text;
    const struct Definition *same_name;
} Definition;

typedef struct Census {
    Arena *arena;
    Map on_device, host_arguments, bit_fields;
    Map constants, bodies;
    VEC(Str) unfollowed; /* Names on the device whose definitions have yet to be read. */
    bool uses_symbols;
} Census;

static Str kept(Census *census, Str text)
{
    return (Str){str_copy(census->arena, text), text.length};
}

static void add_name(Census *census, Map *names, Str name)
{
    if (!map_get(names, name))
        map_put(census->arena, names, kept(census, name), census);
}

static void add_device_name(Census *census, Str name)
{
    if (map_get(&census->on_device, name))
        return;
    vec_push(census->arena, &census->unfollowed, kept(census, name));
    map_put(census->arena, &census->on_device, *vec_last(&census->unfollowed), census);
}

static void add_definition(Census *census, Map *definitions, Str name, Definition definition)
{
    Definition *added = arena_new(census->arena, Definition, 1);

    *added =
        (Definition){definition.file, kept(census, definition.text), map_get(definitions, name)};
    map_put(census->arena, definitions, kept(census, name), added);
}

/* The function among whose member initialisers the token stands, or NULL. */
static const Scope *constructor_before(const Source *source, TokenId token)
{
    const Scope *scope = source->scopes.items, *end = scope + source->scopes.count;

    for (size_t count = source->scopes.count; count > 0;) {
        size_t half = count / 2;

        if (scope[half].open < token) {
            scope += half + 1;
            count -= half + 1;
        } else {
            count = half;
        }
    }
    while (scope < end && scope->kind == SCOPE_BLOCK)
        scope++;
    if (scope == end || scope->kind != SCOPE_FUNCTION || scope->head > token)
        return NULL;
    for (TokenId id = scope->name; id && id < token; id = next_outer_token(source, id))
        if (token_is(source, id, ":"))
            return scope;
    return NULL;
}

static bool is_in_device_function(const Source *source, TokenId token)
{
    if (scope_of(source, token)->is_device)
        return true;

    const Scope *constructor =
        function_around(source, token) ? NULL : constructor_before(source, token);

    return constructor && constructor->is_device;
}

static bool is_constexpr(const Source *source, const Scope *function)
{
    return span_has(source, (Span){function->head, function->name}, "constexpr");
}

static bool declares_bit_field(const Source *source, TokenId name)
{
    return scope_of(source, name)->kind == SCOPE_CLASS && token_is(source, name + 1, ":") &&
           !token_is_one_of(source, name, "public protected private final noexcept") &&
           !token_is_one_of(source, name - 1, "struct class union enum");
}

static bool declares_constant(const Source *source, TokenId name)
{
    if (!token_is(source, name + 1, "="))
        return false;

    Span type = declared_at(source, name).type;

    return scope_of(source, name)->kind == SCOPE_ENUM || span_has(source, type, "const") ||
           span_has(source, type, "constexpr");
}

static void count_name(Census *census, const TreeSource *from, TokenId name)
{
    const Source *source = from->source;
    Str text = token_text(source, name);

    census->uses_symbols |= str_starts_with(text, "cuda") && str_contains(text, "Symbol");
    if (scope_of(source, name)->is_device) {
        add_device_name(census, text);
    } else if (scope_of(source, name)->kind >= SCOPE_FUNCTION || in_macro_body(source, name)) {
        if (token_is_one_of(source, name - 1, "( , & ::") &&
            token_is_one_of(source, next_token(source, name), ", ) <"))
            add_name(census, &census->host_arguments, text);
    } else if (next_token(source, name) != name + 1) {
        return;
    } else if (declares_bit_field(source, name)) {
        add_name(census, &census->bit_fields, text);
    } else if (declares_constant(source, name)) {
        Span value = value_after(source, name + 1);

        add_definition(
            census, &census->constants, text,
            (Definition){.file = from->file,
                         .text = value.first == value.last ? span_text(source, value) : str("")});
    }
}

/* The names in a class's body, but for those within its functions and inner classes. */
static Str members_of(Arena *arena, const Source *source, const Scope *scope)
{
    Span body = inside_of(source, scope->open);
    Buffer names = {.arena = arena};

    for (TokenId id = body.first; id && id <= body.last; id = next_outer_token(source, id)) {
        if (is_identifier(source, id)) {
            buffer_add(&names, token_text(source, id));
            buffer_add_byte(&names, ' ');
        }
    }
    return buffer_text(&names);
}

static void count_scope(Census *census, Arena *scratch, const Source *source, const Scope *scope)
{
    Str name = token_text(source, scope->name);

    if (scope->kind == SCOPE_FUNCTION && scope->is_device) {
        for (TokenId id = scope->head; id < scope->open; id++)
            if (is_identifier(source, id))
                add_device_name(census, token_text(source, id));
    } else if (scope->kind == SCOPE_FUNCTION && is_constexpr(source, scope)) {
        add_definition(census, &census->bodies, name,
                       (Definition){.text = span_text(source, inside_of(source, scope->open))});
    } else if (scope->kind == SCOPE_CLASS && scope->name) {
        add_definition(census, &census->bodies, name,
                       (Definition){.text = members_of(scratch, source, scope)});
    }
}

static void count_file(Census *census, Project *project, const ProjectFile *file)
{
    Arena scratch = {0};
    TreeSource from = reread_file(&scratch, project, file);

    for (TokenId id = 1; id < from.source->tokens.count; id++)
        if (is_identifier(from.source, id))
            count_name(census, &from, id);
    vec_each (scope, &from.source->scopes)
        count_scope(census, &scratch, from.source, scope);
    arena_free(&scratch);
}

static void add_device_names_in(Census *census, Str text)
{
    Arena scratch = {0};
    Pieces pieces = lex_pieces(&scratch, str(str_copy(&scratch, text)));

    vec_each (piece, &pieces)
        if (piece->kind == TOKEN_IDENTIFIER)
            add_device_name(census, piece->text);
    arena_free(&scratch);
}

static void follow_device_names(Census *census, const Project *project)
{
    while (census->unfollowed.count) {
        Str name = census->unfollowed.items[--census->unfollowed.count];
        const Definition *body = map_get(&census->bodies, name);

        for (const Macro *macro = map_get(&project->macros, name); macro; macro = macro->same_name)
            if (macro->body.length)
                add_device_names_in(census, macro->body);
        for (; body; body = body->same_name)
            add_device_names_in(census, body->text);
    }
}

static const Census *census_of(const Unit *unit)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    Project *project = unit->project;

    pthread_mutex_lock(&lock);
    if (!project->census) {
        project->census = arena_new(&project->census_arena, Census, 1);
        project->census->arena = &project->census_arena;
        vec_each (file, &project->files)
            if (is_source(*file))
                count_file(project->census, project, *file);
        follow_device_names(project->census, project);
    }
    pthread_mutex_unlock(&lock);
    return project->census;
}

bool is_named_on_device(const Unit *unit, Str name)
{
    return map_get(&census_of(unit)->on_device, name);
}

bool may_be_named_as_symbol(const Unit *unit, Str name)
{
    const Census *census = census_of(unit);

    return census->uses_symbols && map_get(&census->host_arguments, name);
}

bool is_name_of_bit_field(const Unit *unit, Str name)
{
    return map_get(&census_of(unit)->bit_fields, name);
}

bool find_named_number(const Unit *unit, Str name, uint64_t *value)
{
    const Definition *found = NULL, *next = map_get(&census_of(unit)->constants, name);

    for (; next; next = next->same_name) {
        if (!file_reaches(unit->file, next->file))
            continue;
        if (found && !str_equal(found->text, next->text))
            return false;
        found = next;
    }
    return found && found->text.length && integer_literal_value(found->text, value);
}

/* As in `unsigned mask = 1u << bits;`. A static member's is a constant of both passes. */
static bool initialises_member_on_device(const Unit *unit, TokenId token)
{
    const Source *source = unit->source;
    const Scope *scope = scope_of(source, token);
    Span start = {statement_start(source, token), token};

    if (scope->kind != SCOPE_CLASS || !span_has(source, start, "=") ||
        !token_is_one_of(source, previous_token(source, start.first), "; { }"))
        return false;
    for (TokenId id = start.first; id < token; id++)
        if (token_is_one_of(source, id, "static using template"))
            return false;
    return is_named_on_device(unit, token_text(source, scope->name));
}

bool runs_on_device(const Unit *unit, TokenId token)
{
    const Source *source = unit->source;

    if (token_at(source, token)->directive && !in_macro_body(source, token))
        return false;
    if (!in_macro_body(source, token) && reach_at(unit, token).in_pass[PASS_DEVICE] == DEAD &&
        reach_at(unit, token).in_pass[PASS_HOST] != DEAD)
        return false;
    if (is_in_device_function(source, token))
        return true;
    if (!is_read_by_nvcc(unit))
        return false;
    if (in_macro_body(source, token))
        return is_named_on_device(unit,
                                  token_text(source, directive_of(source, token)->span.first + 2));

    const Scope *function = function_around(source, token);

    if (!function)
        return initialises_member_on_device(unit, token);
    if (is_constexpr(source, function))
        return is_named_on_device(unit, token_text(source, function->name));
    /* An earlier rule has copied the spaces of its declaration. */
    return strstr(edited_text(unit, (Span){function->head, function->name}), "__device__");
}
