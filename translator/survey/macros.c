/* Which definition of a macro holds at a place. Files are not read in a preprocessor's order:
 * a definition counts from its line, from the #include that brings it, or, if an includer has it,
 * from the top. */
#include "survey/macros.h"

#include "survey/survey.h"

/* How a definition stands to a viewpoint. */
typedef struct {
    const Macro *macro;
    size_t steps_out; /* Along a reading's route. The nearer one wins, and then the later. */
    uint64_t order;
    Liveness liveness;
    bool holds_without_flags;
    bool is_out_of_sight; /* It comes later, or in another unit. */
    bool is_through_includer;
    const char *open_macro;
} Sighting;

static void limit_by_branch(Sighting *sighting, const Viewpoint *from, const ProjectFile *file,
                            uint32_t branch)
{
    if (branch >= file->settled_branches)
        settle_branches(from->project, from->project->files.items[file->index], branch);

    /* Two files whose conditions wait for each other leave it unsettled. */
    const BranchFacts *facts = &file->branches.items[branch];
    bool is_settled = branch < file->settled_branches;
    Liveness liveness = is_settled ? facts->reach.in_pass[from->pass] : MAYBE_LIVE;

    if (liveness < sighting->liveness) {
        sighting->liveness = liveness;
        sighting->open_macro = facts->reach.open_macro;
    }
    sighting->holds_without_flags &= is_settled && facts->holds_without_flags[from->pass];
}

/* A header that only some builds include gives its macros to those, unless the viewpoint is in
 * just such a header. */
static void limit_by_file(Sighting *sighting, const Viewpoint *from, const ProjectFile *file)
{
    Reach own = from->file->reach, theirs = file->reach;
    Liveness liveness = theirs.in_pass[from->pass];

    if (liveness == LIVE || file == from->file || own.in_pass[from->pass] == DEAD ||
        (own.open_macro && theirs.open_macro && strcmp(own.open_macro, theirs.open_macro) == 0))
        return;
    if (liveness < sighting->liveness) {
        sighting->liveness = liveness;
        sighting->open_macro = theirs.open_macro;
    }
    sighting->holds_without_flags &= file->holds_without_flags;
}

/* An unconditional one, if there is one before `limit`. */
static const Inclusion *inclusion_of(const ProjectFile *file, const ProjectFile *header,
                                     uint32_t limit)
{
    const Inclusion *found = NULL;

    vec_each (inclusion, &file->inclusions) {
        if (inclusion->offset >= limit)
            break;
        if (inclusion->file && (!found || inclusion->branch == 0) &&
            file_reaches(inclusion->file, header))
            found = inclusion;
        if (found && found->branch == 0)
            break;
    }
    return found;
}

static bool is_included_again(const ProjectFile *header, const Macro *after)
{
    vec_each (inclusion, &after->file->inclusions)
        if (inclusion->offset > after->offset && inclusion->file &&
            !inclusion->file->is_read_once && file_reaches(inclusion->file, header))
            return !header->is_read_once;
    return false;
}

/* A header sees what its includers define first. That is sure only if all of them do. */
static void sight_through_includers(Sighting *sighting, const Viewpoint *from)
{
    const Macro *macro = sighting->macro;

    sighting->is_through_includer = true;
    if (file_reaches(macro->file, from->file) &&
        inclusion_of(macro->file, from->file, macro->offset) &&
        !is_included_again(from->file, macro))
        sighting->liveness = DEAD;
    each_file_in (includer, &from->file->reached_by)
        if ((*includer)->reached_by.count == 1 && !file_reaches(*includer, macro->file) &&
            sighting->liveness == LIVE)
            sighting->liveness = MAYBE_LIVE;
}

static Sighting sight_from_file(const Viewpoint *from, const Macro *macro)
{
    Sighting sighting = {.macro = macro, .liveness = LIVE, .holds_without_flags = true};
    const Inclusion *inclusion = NULL;
    uint64_t place = 1;

    if (!macro->file)
        return sighting;
    if (macro->popped_at && (macro->file != from->file || from->offset > macro->popped_at))
        return (Sighting){.is_out_of_sight = true};
    if (macro->file == from->file) {
        place = macro->offset + 2;
        sighting.liveness = macro->offset < from->offset ? LIVE : DEAD;
    } else if (file_reaches(from->file, macro->file)) {
        inclusion = inclusion_of(from->file, macro->file, from->offset);
        place = inclusion ? inclusion->offset + 2 : 0;
        sighting.liveness = inclusion ? LIVE : DEAD;
    } else if (!from->reading && files_share_unit(from->file, macro->file)) {
        sight_through_includers(&sighting, from);
    } else {
        sighting.liveness = DEAD;
    }
    if (sighting.liveness == DEAD)
        return (Sighting){.is_out_of_sight = true};
    if (inclusion)
        limit_by_branch(&sighting, from, from->file, inclusion->branch);
    limit_by_branch(&sighting, from, macro->file, macro->branch);
    limit_by_file(&sighting, from, macro->file);
    sighting.order = place << 32 | macro->offset;
    return sighting;
}

static Sighting sight(const Viewpoint *from, const Macro *macro)
{
    Sighting sighting = sight_from_file(from, macro);
    size_t steps = from->reading ? from->reading->route.count : 0;

    for (size_t step = 0; step < steps && sighting.is_out_of_sight; step++) {
        Viewpoint outer = *from;

        outer.file = from->reading->route.items[step].includer;
        outer.offset = from->reading->route.items[step].inclusion->offset;
        sighting = sight_from_file(&outer, macro);
        sighting.steps_out = step + 1;
    }
    if (!macro->file)
        sighting.steps_out = SIZE_MAX;
    return sighting;
}

static bool is_later(Sighting one, Sighting other)
{
    if (!other.macro || one.steps_out != other.steps_out)
        return !other.macro || one.steps_out < other.steps_out;
    return one.order >= other.order;
}

static void keep_later(Sighting *kept, Sighting other)
{
    if (is_later(other, *kept))
        *kept = other;
}

static const Macro *definition_in(Sighting sighting)
{
    return sighting.macro && sighting.macro->body.data ? sighting.macro : NULL;
}

/* How many of a file's definitions of a name, from its first, can be seen from the viewpoint. */
static size_t count_in_sight(const Viewpoint *from, const Macro *first)
{
    size_t low = 0, high = first->in_file;

    if (first->file != from->file)
        return !first->file || files_share_unit(from->file, first->file) ? high : 0;
    while (low < high) {
        size_t middle = low + (high - low) / 2;

        if (first[middle].offset < from->offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Then the earlier ones of its file do not matter. */
static bool always_holds(Sighting sighting)
{
    return sighting.liveness == LIVE && sighting.holds_without_flags;
}

static const Macro *chosen_macro(const Viewpoint *from, Str name)
{
    for (size_t i = 0; from->reading && i < from->reading->chosen.count; i++)
        if (str_equal(from->reading->chosen.items[i]->name, name))
            return from->reading->chosen.items[i];
    return NULL;
}

/* Whether only an includer of the route's outermost file could bring the definition. */
static bool lies_beyond_route(const Viewpoint *from, const Macro *macro)
{
    const Reading *reading = from->reading;
    const ProjectFile *outermost =
        reading->route.count ? vec_last(&reading->route)->includer : from->file;

    return macro->file && macro->body.data && !file_reaches(outermost, macro->file) &&
           files_share_unit(outermost, macro->file);
}

/* All that is seen of a name. */
typedef struct {
    Sighting sure, unflagged, possible;
    const Macro *of_includer; /* A definition that some includer gives. */
    bool includers_differ, is_projects_own, has_more_beyond;
    Arena *arena; /* If set, `all` lists the sightings. */
    VEC(Sighting) all;
} View;

static void add_to_view(View *view, Sighting sighting)
{
    const Macro *definition = definition_in(sighting);

    keep_later(&view->possible, sighting);
    if (sighting.holds_without_flags)
        keep_later(&view->unflagged, sighting);
    if (sighting.liveness == LIVE)
        keep_later(&view->sure, sighting);
    if (view->arena)
        vec_push(view->arena, &view->all, sighting);
    if (definition && sighting.is_through_includer) {
        view->includers_differ |= view->of_includer && sighting.holds_without_flags &&
                                  !str_equal(view->of_includer->body, definition->body);
        view->of_includer = sighting.holds_without_flags ? definition : view->of_includer;
    }
}

static const Macro *first_in_file(const ProjectFile *file, Str name)
{
    size_t low = 0, high = file->macros.count;

    while (low < high) {
        size_t middle = low + (high - low) / 2;

        if (strcmp(file->macros.items[middle].name.data, name.data) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low < file->macros.count && str_equal(file->macros.items[low].name, name)
               ? &file->macros.items[low]
               : NULL;
}

static bool has_few_neighbours(const ProjectFile *file, size_t most)
{
    size_t count = 0;

    each_file_in (includer, &file->reached_by) {
        count += (*includer)->reaches.count;
        if (count > most)
            return false;
    }
    return true;
}

/* Given the first definition in some file: the first from there on that may share a unit with
 * `from`. Where thousands of files define a name, the few around `from` are searched instead. */
static const Macro *skip_distant_macros(const ProjectFile *from, const Macro *first)
{
    enum { COST_OF_A_SEARCH = 8 };
    const Macro *nearest = NULL;

    if (!first || !first->file || !has_few_neighbours(from, first->in_project / COST_OF_A_SEARCH))
        return first;
    each_file_in (includer, &from->reached_by) {
        each_file_in (file, &(*includer)->reaches) {
            bool is_between = (*file)->index >= first->file->index &&
                              (!nearest || (*file)->index < nearest->file->index);
            const Macro *found = is_between ? first_in_file(*file, first->name) : NULL;

            nearest = found ? found : nearest;
        }
    }
    return nearest;
}

static View view_of(Arena *arena, const Viewpoint *from, Str name)
{
    View view = {.arena = arena};

    for (const Macro *first =
             skip_distant_macros(from->file, map_get(&from->project->macros, name));
         first; first = skip_distant_macros(from->file, in_next_file(first))) {
        size_t left = count_in_sight(from, first);
        bool is_hidden = false;

        while (left > 0 && !is_hidden) {
            const Macro *macro = &first[--left];
            Sighting sighting = sight(from, macro);

            view.is_projects_own |= !sighting.is_out_of_sight;
            view.has_more_beyond |=
                sighting.is_out_of_sight && from->reading && lies_beyond_route(from, macro);
            if (sighting.liveness != DEAD)
                add_to_view(&view, sighting);
            is_hidden = always_holds(sighting) && sighting.steps_out == 0 &&
                        (!sighting.is_through_includer || from->file->is_read_once);
        }
    }
    return view;
}

/* `#ifndef NAME`, `#define NAME` counts as dead if one #include defines the name, though another
 * may not. */
static const Macro *default_in_file(const Viewpoint *from, Str name)
{
    const Macro *any = map_get(&from->project->macros, name);
    const Macro *first = any ? first_in_file(from->file, any->name) : NULL;
    const char *condition = first ? from->file->branches.items[first->branch].condition : NULL;

    return condition && first->body.data && first->offset < from->offset &&
                   str_starts_with(str(condition), "!defined") &&
                   holds_identifier(str(condition), first->name.data)
               ? first
               : NULL;
}

MacroState macro_state(const Viewpoint *from, Str name)
{
    const Macro *chosen = chosen_macro(from, name);

    if (chosen)
        return (MacroState){chosen, chosen, .is_sure = true, .is_projects_own = true};

    View view = view_of(NULL, from, name);
    MacroState state = {.macro = definition_in(view.unflagged),
                        .is_sure = view.possible.macro == view.sure.macro,
                        .is_projects_own = view.is_projects_own,
                        .open_macro = view.possible.open_macro};

    state.possible = state.macro ? state.macro : definition_in(view.possible);
    state.hangs_on_includer = view.has_more_beyond && !(view.sure.macro && view.sure.macro->file);
    if (!state.possible && from->reading && from->reading->route.count)
        state.macro = state.possible = default_in_file(from, name);
    if (view.includers_differ && view.possible.is_through_includer)
        state.is_sure = false;
    return state;
}

Macros possible_macros(Arena *arena, const Viewpoint *from, Str name)
{
    View view = view_of(arena, from, name);
    const Macro *usual = definition_in(view.unflagged);
    Macros possible = {0};

    if (usual)
        vec_push(arena, &possible, usual);
    vec_each (sighting, &view.all)
        if (definition_in(*sighting) && sighting->macro != usual && is_later(*sighting, view.sure))
            vec_push(arena, &possible, sighting->macro);
    return possible;
}

Macros candidate_macros(Arena *arena, const Viewpoint *from, Str name)
{
    Macros candidates = {0};

    for (const Macro *first =
             skip_distant_macros(from->file, map_get(&from->project->macros, name));
         first; first = skip_distant_macros(from->file, in_next_file(first))) {
        size_t end = count_in_sight(from, first), start = first->file == from->file ? end : 0;

        /* One that is under no condition ends those before it. */
        for (bool is_last = false; start > 0 && !is_last; start--)
            is_last = first[start - 1].branch == 0 && !first[start - 1].popped_at;
        for (size_t at = start; at < end; at++)
            if (first[at].body.data)
                vec_push(arena, &candidates, &first[at]);
    }
    return candidates;
}

const Macro *find_macro(const Viewpoint *from, Str name, Liveness *liveness)
{
    MacroState state = macro_state(from, name);

    if (liveness)
        *liveness = !state.possible ? DEAD : state.is_sure ? LIVE : MAYBE_LIVE;
    return state.possible;
}

static bool uses_one_of(const Map *names, const Macro *macro)
{
    const char *cursor = macro->body.data, *limit = cursor + macro->body.length;

    while (cursor < limit) {
        const char *start = cursor;

        if (lex_token(&cursor, limit) == TOKEN_IDENTIFIER &&
            map_get(names, (Str){start, (size_t)(cursor - start)}))
            return true;
    }
    return false;
}

/* Adds the macros that use one of the names, and those that use them. */
static void add_wrappers(Project *project, Map *names)
{
    enum { DEEPEST_WRAPPING = 6 };
    size_t known = 0;

    for (int round = 0; round < DEEPEST_WRAPPING && known != names->count; round++) {
        known = names->count;
        vec_each (file, &project->files)
            vec_each (macro, &(*file)->macros)
                if (macro->body.data && uses_one_of(names, macro))
                    map_put(&project->arena, names, macro->name, macro);
    }
}

static void add_if_holder(Project *project, Map *names, const Macro *macro, const char *texts)
{
    Str rest = str(texts), text;

    while (macro->body.data && str_split(&rest, ' ', &text))
        if (memmem(macro->body.data, macro->body.length, text.data, text.length))
            map_put(&project->arena, names, macro->name, (void *)macro);
}

/* Adds the macros whose bodies hold one of the texts, and those that lead to them. */
static void add_holders(Project *project, Map *names, const char *texts)
{
    vec_each (file, &project->files)
        vec_each (macro, &(*file)->macros)
            add_if_holder(project, names, macro, texts);
    vec_each (macro, &project->given_macros)
        add_if_holder(project, names, macro, texts);
    add_wrappers(project, names);
}

static void find_asm_macros(Project *project)
{
    Str keywords = str(ASM_KEYWORDS);
    bool is_mentioned = false;

    for (Str keyword; str_split(&keywords, ' ', &keyword);)
        map_put(&project->arena, &project->asm_macros, keyword, project);
    vec_each (file, &project->files)
        vec_each (macro, &(*file)->macros)
            is_mentioned |= macro->body.data && str_contains(macro->body, "asm");
    if (is_mentioned)
        add_wrappers(project, &project->asm_macros);
}

void find_macro_families(Project *project)
{
    add_holders(project, &project->pasting_macros, "##");
    add_holders(project, &project->opt_in_macros, "MaxDynamicSharedMemorySize");
    add_holders(project, &project->space_macros, "__host__ __device__ __global__");
    find_asm_macros(project);
}
