/* Makes outlines, and keeps those of headers with their files. */
#include "syntax/outline.h"

#include "survey/load.h"
#include "lex/declared.h"
#include "survey/spaces.h"

static void put_name(Outline *outline, Map *map, Str name, const void *value)
{
    map_put(outline->arena, map, str(str_copy(outline->arena, name)), (void *)value);
}

static bool is_dead(const TreeSource *from, TokenId token)
{
    return is_dead_on_device(from->file, token_at(from->source, token));
}

/* Scopes are in the order of their opening braces. */
static bool has_device_lambda(const Source *source, const Scope *function)
{
    const Scope *end = source->scopes.items + source->scopes.count;
    TokenId close = partner_of(source, function->open);

    for (const Scope *inner = function + 1; inner < end && inner->open < close; inner++)
        if (inner->is_device)
            return true;
    return false;
}

/* A long constexpr function without a loop is a table, often of hundreds of macros. Threads do
 * nothing together in it, and libclang gives its values. */
static bool is_table(const Source *source, const Scope *function)
{
    enum { LONGEST_FORMULA = 400 };
    Span head = {function->head, function->name}, body = inside_of(source, function->open);

    return body.last - body.first > LONGEST_FORMULA && span_has(source, head, "constexpr") &&
           !span_has(source, body, "for") && !span_has(source, body, "while");
}

static void add_function(Outline *outline, const TreeSource *from, const Scope *scope)
{
    if (!partner_of(from->source, scope->open) || is_dead(from, scope->open) ||
        is_table(from->source, scope) ||
        !(scope->is_device || has_device_lambda(from->source, scope)))
        return;

    Function *function = read_function(from, scope);

    if (!function->body)
        return;
    vec_push(outline->arena, &outline->functions, function);
    if (!function->is_device && !function->is_kernel)
        return;
    function->same_name = map_get(&outline->function_by_name, function->name);
    map_put(outline->arena, &outline->function_by_name, function->name, function);
}

static void add_constant(Outline *outline, const TreeSource *from, TokenId equals)
{
    static const Node several = {.kind = NODE_OTHER, .text = {"", 0}};
    TokenId name = previous_token(from->source, equals);
    Span value = value_after(from->source, equals);
    Str text = token_text(from->source, name);

    if (!is_identifier(from->source, name) || !value.last || is_dead(from, name) ||
        token_is(from->source, value.first, "{"))
        return;
    put_name(outline, &outline->constants, text,
             map_get(&outline->constants, text) ? &several : read_expression(from, value));
}

/* Goes through the declarations outside functions. */
static void add_variables(Outline *outline, const TreeSource *from)
{
    const Source *source = from->source;
    bool is_constant = false, is_shared = false;

    for (TokenId id = 1; id < source->tokens.count; id++) {
        const Token *token = token_at(source, id);
        ScopeKind kind = scope_of(source, id)->kind;

        if (token->directive || kind >= SCOPE_FUNCTION) {
            is_constant &= token->directive != 0;
        } else if (token->kind == TOKEN_IDENTIFIER) {
            is_constant |= str_is(token->text, "const") || str_is(token->text, "constexpr");
            is_shared |= str_is(token->text, "__shared__");
            if (is_shared)
                put_name(outline, &outline->shared, token->text, outline);
        } else if (str_is(token->text, "=") && (is_constant || kind == SCOPE_ENUM)) {
            add_constant(outline, from, id);
        } else if (str_is(token->text, ";")) {
            is_constant = is_shared = false;
        } else if (str_is(token->text, "(") && token->partner > id) {
            id = token->partner;
        }
    }
}

/* What is followed by a sign such as `,` and is not being declared. */
static void add_uncalled_names(Outline *outline, const Source *source)
{
    for (TokenId id = 2; id + 1 < source->tokens.count; id++) {
        const Token *token = token_at(source, id);
        Str before = token_text(source, id - 1);

        if (token->kind == TOKEN_IDENTIFIER && strchr(",;:)}>", token[1].text.data[0]) &&
            (strchr("=,{(<&?:", before.data[0]) || str_is(before, "return")) &&
            !map_get_hashed(&outline->uncalled, token->text, token->hash))
            put_name(outline, &outline->uncalled, token->text, outline);
    }
}

/* Without an arena in `from`, the outline gets its own. */
static Outline *make_outline(TreeSource from)
{
    Arena own = {0};
    Outline *outline = arena_new(from.arena ? from.arena : &own, Outline, 1);

    outline->own_arena = own;
    from.arena = outline->arena = from.arena ? from.arena : &outline->own_arena;
    vec_each (scope, &from.source->scopes)
        if (scope->kind == SCOPE_FUNCTION)
            add_function(outline, &from, scope);
    add_variables(outline, &from);
    add_uncalled_names(outline, from.source);
    return outline;
}

TreeSource tree_source_of(const Unit *unit)
{
    return (TreeSource){
        .arena = unit->arena, .project = unit->project, .file = unit->file, .source = unit->source};
}

/* A file in which the survey found nothing, such as one that it could not read, counts as empty. */
TreeSource reread_file(Arena *arena, Project *project, const ProjectFile *file)
{
    Str bytes;

    if (!file->has_tokens || !read_as_surveyed(arena, project->files.items[file->index], &bytes))
        bytes = str("");

    Source *source = lex_source(arena, bytes);

    mark_spaces(project, file, source);
    return (TreeSource){.project = project, .file = file, .source = source};
}

static Outline *read_outline(Project *project, const ProjectFile *file)
{
    Arena scratch = {0};
    Outline *outline = make_outline(reread_file(&scratch, project, file));

    arena_free(&scratch);
    return outline;
}

/* Two threads may make the same one. They are alike, and the first is kept. */
const Outline *outline_of(Unit *unit, ProjectFile *file)
{
    if (file == unit->file && file->reached_by.count <= 1) {
        unit->outline = unit->outline ? unit->outline : make_outline(tree_source_of(unit));
        return unit->outline;
    }

    TreeSource shared = {.project = unit->project, .file = file, .source = unit->source};
    Outline *known = __atomic_load_n(&file->outline, __ATOMIC_ACQUIRE);

    if (known)
        return known;

    Outline *made = file == unit->file ? make_outline(shared) : read_outline(unit->project, file);
    Arena arena = made->own_arena;

    if (__atomic_compare_exchange_n(&file->outline, &known, made, false, __ATOMIC_ACQ_REL,
                                    __ATOMIC_ACQUIRE)) {
        file->outline_arena = arena;
        return made;
    }
    arena_free(&arena);
    return known;
}

bool has_device_code(const Unit *unit)
{
    vec_each (scope, &unit->source->scopes)
        if (scope->is_device)
            return true;
    return false;
}
