/* The search expands the text, looks for a macro that the reading so far leaves open, and tries
 * each way to close it. So it goes only as far up the includes as the text's macros need. */
#include "survey/readings.h"

enum { MOST_READINGS = 64, MOST_TRIALS = 2000 };

typedef struct {
    Arena *arena;
    Viewpoint from;
    uint32_t branch;
    Pieces text;
    Map expansions;
    int trials;
    Readings found;
} Search;

static void explore(Search *search, Reading reading);

static uint32_t first_arm(const ProjectFile *file, uint32_t arm)
{
    while (file->branches.items[arm].previous)
        arm = file->branches.items[arm].previous;
    return arm;
}

/* Whether the definition and the branch lie in different arms of one #if. */
static bool excludes(const Macro *macro, const ProjectFile *file, uint32_t branch)
{
    if (macro->file != file || !file)
        return false;
    for (uint32_t one = macro->branch; one; one = file->branches.items[one].parent)
        for (uint32_t other = branch; other; other = file->branches.items[other].parent)
            if (one != other && first_arm(file, one) == first_arm(file, other))
                return true;
    return false;
}

static bool fits(const Search *search, const Reading *reading, const Macro *macro)
{
    vec_each (chosen, &reading->chosen)
        if (excludes(macro, (*chosen)->file, (*chosen)->branch))
            return false;
    vec_each (step, &reading->route)
        if (excludes(macro, step->includer, step->inclusion->branch))
            return false;
    return !excludes(macro, search->from.file, search->branch);
}

/* So that a push moves the items, and leaves those of the original alone. */
static Reading branched(Reading reading)
{
    reading.route.capacity = reading.route.count;
    reading.chosen.capacity = reading.chosen.count;
    return reading;
}

static bool is_on_route(const Search *search, const Reading *reading, const ProjectFile *file)
{
    vec_each (step, &reading->route)
        if (step->includer == file)
            return true;
    return file == search->from.file;
}

/* Gives the number of #includes that lead to the route's outermost file. */
static size_t explore_includers(Search *search, Reading reading)
{
    const ProjectFile *file =
        reading.route.count ? vec_last(&reading.route)->includer : search->from.file;
    size_t count = 0;

    each_file_in (includer, &file->reached_by) {
        if (is_on_route(search, &reading, *includer))
            continue;
        vec_each (inclusion, &(*includer)->inclusions) {
            if (inclusion->file != file ||
                reach_of_branch(*includer, inclusion->branch).in_pass[search->from.pass] == DEAD)
                continue;

            Reading longer = branched(reading);

            vec_push(search->arena, &longer.route, (RouteStep){*includer, inclusion});
            explore(search, longer);
            count++;
            if (file->is_read_once && inclusion->branch == 0)
                break;
        }
    }
    return count;
}

/* False if there is nothing to choose. */
static bool explore_definitions(Search *search, const Viewpoint *from, Str name)
{
    Macros possible = possible_macros(search->arena, from, name);
    MacroState state = macro_state(from, name);
    size_t known = search->found.each.count, tried = 0;

    if (state.open_macro && str_is(name, state.open_macro))
        search->found.overridden = state.open_macro;
    if (possible.count < 2)
        return false;
    vec_each (macro, &possible) {
        if (!fits(search, from->reading, *macro))
            continue;

        Reading narrower = branched(*from->reading);

        vec_push(search->arena, &narrower.chosen, *macro);
        explore(search, narrower);
        tried++;
    }
    if (tried > 1 && search->found.each.count > known + 1) {
        search->found.deciding = str_copy(search->arena, name);
        search->found.flag = state.open_macro;
    }
    return tried > 0;
}

/* False if the reading settles the name as far as it can be. */
static bool explore_name(Search *search, const Viewpoint *from, Str name)
{
    MacroState state = macro_state(from, name);
    size_t known = search->found.each.count;
    const char *flag = search->found.flag;

    if (state.hangs_on_includer && explore_includers(search, *from->reading) > 0) {
        if (search->found.each.count > known + 1 && search->found.flag == flag) {
            search->found.differ_by_route = true;
            search->found.deciding = str_copy(search->arena, name);
        }
        return true;
    }
    return !state.is_sure && state.possible && explore_definitions(search, from, name);
}

static void explore(Search *search, Reading reading)
{
    Arena *arena = search->arena;
    Viewpoint from = search->from;
    Names looked_up = {0};
    Pieces expansion;

    if (search->trials++ >= MOST_TRIALS || search->found.each.count >= MOST_READINGS) {
        search->trials = MOST_TRIALS + 1;
        return;
    }
    from.reading = arena_grow(arena, &reading, sizeof reading, sizeof reading);
    from.looked_up = &looked_up;
    if (!expand_macros(arena, &from, search->text, &expansion))
        return;
    from.looked_up = NULL;
    vec_each (name, &looked_up)
        if (explore_name(search, &from, *name))
            return;

    Str text = pieces_text(arena, expansion);

    if (!map_get(&search->expansions, text)) {
        map_put(arena, &search->expansions, text, search);
        vec_push(arena, &search->found.each, from);
    }
}

static bool may_have_other_routes(const Viewpoint *from)
{
    const ProjectFile *file = from->file;

    vec_each (inclusion, &file->inclusions)
        if (inclusion->file == file)
            return true;
    if (file->is_read_once || !from->reading || !from->reading->route.count)
        return false;
    each_file_in (includer, &file->reached_by)
        if ((*includer)->has_unread_include)
            return true;
    return false;
}

Readings readings_of(Arena *arena, const Viewpoint *from, uint32_t branch, Pieces text)
{
    Search search = {.arena = arena, .from = *from, .branch = branch, .text = text};

    explore(&search, (Reading){0});
    if (search.trials > MOST_TRIALS && search.found.each.count > 1)
        search.found.overridden = search.found.deciding;
    if (search.found.each.count == 0)
        vec_push(arena, &search.found.each, *from);
    search.found.may_lack_some = text.count && may_have_other_routes(search.found.each.items);
    return search.found;
}
