/* Tarjan's algorithm finds the groups of files that include each other, each after all that it
 * leads to. That is the order, and so most of what a file leads to stands directly before it. */
#include "survey/file_set.h"

#include "survey/project.h"

typedef VEC(FileRun) Runs;

typedef struct {
    uint32_t number, lowest; /* 0 until it is visited. */
    size_t next_edge;
} Visit;

typedef struct {
    Arena *arena, scratch;
    const ProjectFiles *edges;
    size_t offset;
    Visit *visits;
    uint32_t visit_count;
    ProjectFiles path, open; /* Those being visited, and those that have no group yet. */
    ProjectFile **order_end;
    Runs runs;
} Search;

/* The first run that ends after the place. */
const FileRun *run_up_to(const FileSet *set, ProjectFile *const *place)
{
    uint32_t low = 0, high = set->run_count;

    while (low < high) {
        uint32_t middle = low + (high - low) / 2;

        if (set->runs[middle].end <= place)
            low = middle + 1;
        else
            high = middle;
    }
    return &set->runs[low];
}

bool set_holds(const FileSet *set, const FileSet *other)
{
    const FileRun *run = set->count && other->count ? run_up_to(set, other->holder) : NULL;

    return run && run->first && run->first <= other->holder;
}

bool sets_meet(const FileSet *set, const FileSet *other)
{
    if (other->run_count < set->run_count)
        return sets_meet(other, set);
    for (uint32_t i = 0; i < set->run_count; i++) {
        const FileRun *theirs = run_up_to(other, set->runs[i].first);

        if (theirs->first && theirs->first < set->runs[i].end)
            return true;
    }
    return false;
}

static FileSet *set_of(const Search *search, ProjectFile *file)
{
    return (FileSet *)((char *)file + search->offset);
}

static int by_start(const void *left, const void *right)
{
    const FileRun *a = left, *b = right;

    return (a->first > b->first) - (a->first < b->first);
}

static FileSet joined(Arena *arena, Runs *runs)
{
    FileSet set = {0};

    vec_sort(runs, by_start);
    vec_each (run, runs) {
        FileRun *last = set.run_count ? &runs->items[set.run_count - 1] : NULL;

        if (!last || run->first > last->end)
            runs->items[set.run_count++] = *run;
        else if (run->end > last->end)
            last->end = run->end;
    }

    FileRun *kept = arena_new(arena, FileRun, set.run_count + 1);

    for (uint32_t i = 0; i < set.run_count; i++) {
        kept[i] = runs->items[i];
        set.count += (size_t)(kept[i].end - kept[i].first);
    }
    set.runs = kept;
    return set;
}

FileSet set_of_files(Arena *arena, ProjectFiles files, size_t offset)
{
    Runs runs = {0};

    vec_each (file, &files) {
        ProjectFile *const *place = ((const FileSet *)((const char *)*file + offset))->holder;

        if (place)
            vec_push(arena, &runs, (FileRun){place, place + 1});
    }
    return joined(arena, &runs);
}

FileSet intersection_of(Arena *arena, const FileSet *set, const FileSet *other)
{
    Runs runs = {0};

    if (other->run_count < set->run_count)
        return intersection_of(arena, other, set);
    for (const FileRun *run = set->runs; run && run->first; run++)
        for (const FileRun *theirs = run_up_to(other, run->first);
             theirs->first && theirs->first < run->end; theirs++)
            vec_push(arena, &runs,
                     (FileRun){theirs->first > run->first ? theirs->first : run->first,
                               theirs->end < run->end ? theirs->end : run->end});
    return joined(arena, &runs);
}

static void close_group(Search *search, const ProjectFile *head)
{
    ProjectFile **first = search->order_end;

    do
        *search->order_end++ = search->open.items[--search->open.count];
    while (search->order_end[-1] != head);
    search->runs.count = 0;
    vec_push(&search->scratch, &search->runs, (FileRun){first, search->order_end});
    for (ProjectFile **member = first; member < search->order_end; member++) {
        vec_each (next, &search->edges[(*member)->index]) {
            const FileSet *theirs = set_of(search, *next);

            for (uint32_t i = 0; i < theirs->run_count; i++)
                vec_push(&search->scratch, &search->runs, theirs->runs[i]);
        }
    }

    FileSet set = joined(search->arena, &search->runs);

    for (ProjectFile **member = first; member < search->order_end; member++) {
        set.holder = member;
        *set_of(search, *member) = set;
    }
}

static void enter(Search *search, ProjectFile *file)
{
    search->visit_count++;
    search->visits[file->index] = (Visit){.number = search->visit_count, search->visit_count};
    vec_push(&search->scratch, &search->path, file);
    vec_push(&search->scratch, &search->open, file);
}

static void search_from(Search *search, ProjectFile *start)
{
    for (enter(search, start); search->path.count;) {
        ProjectFile *file = *vec_last(&search->path);
        const ProjectFiles *edges = &search->edges[file->index];
        Visit *visit = &search->visits[file->index];

        if (visit->next_edge == edges->count) {
            search->path.count--;
            if (visit->lowest == visit->number)
                close_group(search, file);
            continue;
        }

        ProjectFile *next = edges->items[visit->next_edge];
        const Visit *theirs = &search->visits[next->index];

        if (!theirs->number) {
            enter(search, next);
            continue;
        }
        if (!set_of(search, next)->count && theirs->lowest < visit->lowest)
            visit->lowest = theirs->lowest;
        visit->next_edge++;
    }
}

void make_file_sets(Arena *arena, ProjectFiles files, const ProjectFiles *edges, size_t offset)
{
    Search search = {.arena = arena,
                     .edges = edges,
                     .offset = offset,
                     .order_end = arena_new(arena, ProjectFile *, files.count + 1)};
    bool *is_led_to = arena_new(&search.scratch, bool, files.count);

    search.visits = arena_new(&search.scratch, Visit, files.count);
    vec_each (file, &files)
        vec_each (next, &edges[(*file)->index])
            is_led_to[(*next)->index] = true;

    /* From the top, the runs are longest. */
    for (int round = 0; round < 2; round++)
        vec_each (file, &files)
            if (is_source(*file) && !search.visits[(*file)->index].number &&
                (round || !is_led_to[(*file)->index]))
                search_from(&search, *file);
    arena_free(&search.scratch);
}
