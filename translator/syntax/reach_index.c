#include "syntax/reach_index.h"

#include "survey/signatures.h"
#include "syntax/outline.h"

#include <pthread.h>

/* So few files are searched one by one, and most projects never need the index. */
enum { FEW_FILES = 64 };

#define HIDDEN_FUNCTIONS str("")

typedef struct {
    ProjectFiles files;
    FileSet as_headers, as_includers;
} Holders;

struct ReachIndex {
    Map by_name, by_signature; /* To Holders. The key of the second is a hash's bytes. */
    VEC(Holders *) all;
};

static void add_holder(Project *project, Map *map, Str key, ProjectFile *file)
{
    Holders *holders = map_get(map, key);

    if (!holders) {
        holders = arena_new(&project->arena, Holders, 1);
        map_put(&project->arena, map, key, holders);
        vec_push(&project->arena, &project->reach_index->all, holders);
    }
    if (!holders->files.count || *vec_last(&holders->files) != file)
        vec_push(&project->arena, &holders->files, file);
}

static void add_outline(Project *project, ProjectFile *file, const Outline *outline)
{
    const Map *maps[] = {&outline->function_by_name, &outline->constants, &outline->shared};
    Map *by_name = &project->reach_index->by_name;
    Str name;

    for (size_t i = 0; i < COUNT_OF(maps); i++)
        for (size_t at = 0; map_next_key(maps[i], &at, &name);)
            add_holder(project, by_name, name, file);
    vec_each (function, &outline->functions)
        if ((*function)->is_called_unnamed || (*function)->is_made_by_macro ||
            map_get(&outline->uncalled, (*function)->name))
            add_holder(project, by_name, HIDDEN_FUNCTIONS, file);
}

static void make_index(Unit *unit)
{
    Project *project = unit->project;
    struct ReachIndex *index = arena_new(&project->arena, struct ReachIndex, 1);

    project->reach_index = index;
    vec_each (file, &project->files) {
        vec_each (signature, &(*file)->signatures)
            add_holder(project, &index->by_signature, key_of_hash(&signature->name_hash), *file);
        if ((*file)->reached_by.count > 1)
            add_outline(project, *file, outline_of(unit, *file));
    }
    vec_each (each, &index->all) {
        Holders *holders = *each;

        holders->as_headers =
            set_of_files(&project->arena, holders->files, offsetof(ProjectFile, reaches));
        holders->as_includers =
            set_of_files(&project->arena, holders->files, offsetof(ProjectFile, reached_by));
    }
}

static const struct ReachIndex *index_of(Unit *unit)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

    pthread_mutex_lock(&lock);
    if (!unit->project->reach_index)
        make_index(unit);
    pthread_mutex_unlock(&lock);
    return unit->project->reach_index;
}

static void add_outliners(Unit *unit, Str name, ProjectFiles *files)
{
    const Holders *holders = map_get(&index_of(unit)->by_name, name);
    FileSet reached = holders
                          ? intersection_of(unit->arena, &unit->file->reaches, &holders->as_headers)
                          : (FileSet){0};

    each_file_in (file, &reached)
        vec_push(unit->arena, files, *file);
}

/* A file that nothing includes has no outline in the index. */
static FileSet with_own_file(Unit *unit, ProjectFiles files)
{
    vec_push(unit->arena, &files, unit->file);
    return set_of_files(unit->arena, files, offsetof(ProjectFile, reaches));
}

FileSet files_outlining(Unit *unit, Str name)
{
    ProjectFiles files = {0};

    if (unit->file->reaches.count <= FEW_FILES)
        return unit->file->reaches;
    add_outliners(unit, name, &files);
    return with_own_file(unit, files);
}

FileSet files_with_hidden_functions(Unit *unit)
{
    ProjectFiles files = {0};
    Str name;

    if (unit->file->reaches.count <= FEW_FILES)
        return unit->file->reaches;
    add_outliners(unit, HIDDEN_FUNCTIONS, &files);
    for (size_t at = 0; map_next_key(&outline_of(unit, unit->file)->uncalled, &at, &name);)
        add_outliners(unit, name, &files);
    return with_own_file(unit, files);
}

static FileSet declaring(Unit *unit, const FileSet *among, uint32_t name_hash)
{
    if (among->count <= FEW_FILES)
        return *among;

    const Holders *holders = map_get(&index_of(unit)->by_signature, key_of_hash(&name_hash));

    if (!holders)
        return (FileSet){0};
    return intersection_of(unit->arena, among,
                           among == &unit->file->reaches ? &holders->as_headers
                                                         : &holders->as_includers);
}

FileSet headers_declaring(Unit *unit, uint32_t name_hash)
{
    return declaring(unit, &unit->file->reaches, name_hash);
}

FileSet includers_declaring(Unit *unit, uint32_t name_hash)
{
    return declaring(unit, &unit->file->reached_by, name_hash);
}
