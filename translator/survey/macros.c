/* Which definition of a macro holds at a place. Files are not read in a preprocessor's order:
 * a definition counts from its line, from the #include that brings it, or, if an includer has it,
 * from the top. */
#include "survey/macros.h"

#include "survey/survey.h"

/* How a definition stands to a viewpoint. */
typedef struct {
    const Macro *macro;
    uint64_t order; /* The later one wins. */
    Liveness liveness;
    bool holds_without_flags;
    bool is_out_of_sight; /* It comes later, or in another unit. */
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

/* A header sees what its includers define first. That is sure only if all of them do. */
static void sight_through_includers(Sighting *sighting, const Viewpoint *from)
{
    const Macro *macro = sighting->macro;

    if (file_reaches(macro->file, from->file) &&
        inclusion_of(macro->file, from->file, macro->offset))
        sighting->liveness = DEAD;
    vec_each (includer, &from->file->reached_by)
        if ((*includer)->reached_by.count == 1 && !file_reaches(*includer, macro->file) &&
            sighting->liveness == LIVE)
            sighting->liveness = MAYBE_LIVE;
}

static Sighting sight(const Viewpoint *from, const Macro *macro)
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
    } else if (files_share_unit(from->file, macro->file)) {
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

static void keep_later(Sighting *kept, Sighting other)
{
    if (!kept->macro || other.order >= kept->order)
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

MacroState macro_state(const Viewpoint *from, Str name)
{
    Sighting sure = {0}, unflagged = {0}, possible = {0};
    MacroState state = {0};

    for (const Macro *first = map_get(&from->project->macros, name); first;
         first = in_next_file(first)) {
        Sighting sighting = {0};

        for (size_t left = count_in_sight(from, first); left > 0 && !always_holds(sighting);) {
            sighting = sight(from, &first[--left]);
            state.is_projects_own |= !sighting.is_out_of_sight;
            if (sighting.liveness == DEAD)
                continue;
            keep_later(&possible, sighting);
            if (sighting.holds_without_flags)
                keep_later(&unflagged, sighting);
            if (sighting.liveness == LIVE)
                keep_later(&sure, sighting);
        }
    }
    state.macro = definition_in(unflagged);
    state.possible = state.macro ? state.macro : definition_in(possible);
    state.is_sure = possible.macro == sure.macro;
    state.open_macro = possible.open_macro;
    return state;
}

Macros candidate_macros(Arena *arena, const Viewpoint *from, Str name)
{
    Macros candidates = {0};

    for (const Macro *first = map_get(&from->project->macros, name); first;
         first = in_next_file(first)) {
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
