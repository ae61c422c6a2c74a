#include "unit/used_names.h"

#include "survey/load.h"
#include "unit/usage.h"

/* A macro, a class, or a function that is made on demand. */
typedef struct Name {
    bool is_used;
    VEC(struct Name *) mentions;
} Name;

typedef struct {
    Arena arena;
    Project *project;
    Map names;
    Name always; /* Stands for the code that is compiled in any case. */
} Graph;

typedef struct {
    Finding *note;
    Name *owner;
} Note;
typedef VEC(Note) Notes;

static Name *name_for(Graph *graph, Str text)
{
    Name *name = map_get(&graph->names, text);

    if (!name) {
        name = arena_new(&graph->arena, Name, 1);
        map_put(&graph->arena, &graph->names, str(str_copy(&graph->arena, text)), name);
    }
    return name;
}

/* `template <> struct Traits<Atom>` is used only if Atom is. */
static TokenId name_of_class(const Source *source, const Scope *scope)
{
    TokenId name = scope->name;
    bool is_specialised = token_is(source, scope->head, "template") &&
                          token_is(source, scope->head + 2, ">") && token_is(source, name + 1, "<");

    return is_specialised && is_identifier(source, name + 2) ? name + 2 : name;
}

/* What must be named for a scope at the level of namespaces to be compiled, or NO_TOKEN. */
static TokenId name_of_scope(const Project *project, const Source *source, const Scope *scope)
{
    if (scope->kind == SCOPE_CLASS)
        return name_of_class(source, scope);
    if (scope->kind == SCOPE_FUNCTION && is_made_on_demand(project, source, scope))
        return name_in_uses(source, scope);
    return NO_TOKEN;
}

/* For each token, the name of the definition that it belongs to. */
static TokenId *find_owners(Arena *arena, const Project *project, const Source *source)
{
    TokenId *owners = arena_new(arena, TokenId, source->tokens.count);

    vec_each (scope, &source->scopes) {
        TokenId name = owners[scope->open] ? NO_TOKEN : name_of_scope(project, source, scope);

        for (TokenId id = scope->head; name && id && id <= partner_of(source, scope->open); id++)
            owners[id] = name;
    }
    vec_each (line, &source->directives)
        for (TokenId id = line->span.first; line->kind == DIRECTIVE_DEFINE && id <= line->span.last;
             id++)
            owners[id] = line->span.first + 2;
    return owners;
}

static Name *owner_named(Graph *graph, const Source *source, TokenId name)
{
    return name ? name_for(graph, token_text(source, name)) : &graph->always;
}

static bool is_note(const Finding *finding)
{
    return finding->severity == SEVERITY_NOTE;
}

static void add_file(Graph *graph, ProjectFile *file, Notes *notes)
{
    Arena scratch = {0};
    Str bytes;

    if (!read_as_surveyed(&scratch, file, &bytes))
        bytes = str("");

    const Source *source = lex_source(&scratch, bytes);
    /* All that a header offers counts as used where it is an input of its own. */
    bool is_offered = file->kind == FILE_HEADER && !is_reached_from(file, FILE_CUDA) &&
                      !is_reached_from(file, FILE_HOST);
    TokenId *owners = is_offered ? arena_new(&scratch, TokenId, source->tokens.count)
                                 : find_owners(&scratch, graph->project, source);

    for (TokenId id = 1; id < source->tokens.count; id++)
        if (is_identifier(source, id))
            vec_push(&graph->arena, &owner_named(graph, source, owners[id])->mentions,
                     name_for(graph, token_text(source, id)));
    vec_each (finding, &file->findings) {
        if (!is_note(finding) || finding->line > source->line_starts.count)
            continue;

        uint32_t offset = source->line_starts.items[finding->line - 1] + finding->column - 1;
        Name *owner = owner_named(graph, source, owners[token_at_offset(source, offset)]);

        vec_push(&graph->arena, notes, (Note){finding, owner});
    }
    arena_free(&scratch);
}

static void spread_use(Graph *graph)
{
    VEC(Name *) unfollowed = {0};

    graph->always.is_used = true;
    vec_push(&graph->arena, &unfollowed, &graph->always);
    while (unfollowed.count) {
        Name *user = unfollowed.items[--unfollowed.count];

        vec_each (name, &user->mentions) {
            if (!(*name)->is_used)
                vec_push(&graph->arena, &unfollowed, *name);
            (*name)->is_used = true;
        }
    }
}

static bool has_note(const ProjectFile *file)
{
    vec_each (finding, &file->findings)
        if (is_note(finding))
            return true;
    return false;
}

static bool shares_unit_with_any(const ProjectFile *file, ProjectFiles others)
{
    vec_each (other, &others)
        if (files_share_unit(file, *other))
            return true;
    return false;
}

static void remove_dropped(Findings *findings)
{
    size_t kept = 0;

    vec_each (finding, findings)
        if (finding->message)
            findings->items[kept++] = *finding;
    findings->count = kept;
}

void drop_unused_notes(Project *project)
{
    Graph graph = {.project = project};
    ProjectFiles noted = {0};
    Notes notes = {0};

    vec_each (file, &project->files)
        if (has_note(*file))
            vec_push(&graph.arena, &noted, *file);
    vec_each (file, &project->files)
        if ((*file)->has_tokens && shares_unit_with_any(*file, noted))
            add_file(&graph, *file, &notes);
    spread_use(&graph);
    vec_each (note, &notes)
        if (!note->owner->is_used)
            note->note->message = NULL;
    vec_each (file, &noted)
        remove_dropped(&(*file)->findings);
    arena_free(&graph.arena);
}
