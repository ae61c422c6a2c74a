/* A neighbour has the name, and is on the command line or names the header that declares it. Where
 * the source declares it by itself, the neighbour lies in the source's folder. */
#include "commands/nvcc/neighbours.h"

#include "base/files.h"
#include "base/paths.h"
#include "rules/hazards/verdict.h"
#include "survey/signatures.h"

#include <unistd.h>

/* The search starts in the folder that holds the source and the header, and then goes up. */
enum { MOST_LEVELS_UP = 2, MOST_ENTRIES = 20000, MOST_NEIGHBOURS = 32 };

typedef struct {
    Arena *arena;
    const Project *project;
    const char *source, *name;
    const char *header; /* NULL if none declares it. */
    int entries;
    bool is_found;
    Strings *paths;
} Search;

static void try_file(Search *search, const char *path, const char *header)
{
    Arena scratch = {0};
    Str text;

    if (strcmp(path, search->source) != 0 && is_regular_file(path) && access(path, R_OK) == 0 &&
        read_file(&scratch, path, &text) && holds_identifier(text, search->name) &&
        (!header || str_contains(text, path_base(header)))) {
        search->is_found = true;
        if (search->paths->count < MOST_NEIGHBOURS &&
            !map_get(&search->project->by_path, str(path)))
            strings_add_once(search->arena, search->paths, path);
    }
    arena_free(&scratch);
}

/* Beside the source, a file may well get the header through another. */
static void try_folder(Search *search, const char *folder, const char *skipped)
{
    bool is_own = strcmp(folder, path_folder(search->arena, search->source)) == 0;
    Strings names = {0};

    list_folder(search->arena, folder, &names);
    vec_each (name, &names) {
        const char *path = path_join(search->arena, folder, *name);

        if (++search->entries > MOST_ENTRIES)
            return;
        if (kind_of_file(path) == FILE_CUDA)
            try_file(search, path, is_own ? NULL : search->header);
        else if (search->header && **name != '.' && strcmp(path, skipped) != 0 &&
                 is_plain_folder(path))
            try_folder(search, path, skipped);
    }
}

static void search_outwards(Search *search)
{
    Arena *arena = search->arena;
    const char *folder = path_folder(arena, search->source), *searched = "";

    if (search->header)
        folder = path_common(arena, folder, path_folder(arena, search->header));
    for (int level = 0; level <= MOST_LEVELS_UP && strcmp(folder, "/") != 0; level++) {
        try_folder(search, folder, searched);
        if (search->is_found || !search->header || path_exists(path_join(arena, folder, ".git")))
            return;
        searched = folder;
        folder = path_folder(arena, folder);
    }
}

static const char *header_declaring(const Project *project, const char *name)
{
    vec_each (file, &project->files)
        if ((*file)->kind == FILE_HEADER && first_signature(*file, str_hash(str(name)), 0))
            return (*file)->resolved;
    return NULL;
}

static void look_for(Build *build, Search search)
{
    search.header = header_declaring(search.project, search.name);
    vec_each (input, &build->request.inputs)
        if (input->kind == INPUT_CUDA)
            try_file(&search, path_resolve(build->arena, input->path), NULL);
    if (!search.is_found)
        search_outwards(&search);
}

bool find_neighbours(Build *build, const Project *project, const char *source, Strings *paths)
{
    Search search = {build->arena, project, path_resolve(build->arena, source), .paths = paths};
    size_t known = paths->count;

    vec_each (file, &project->files) {
        for (size_t i = 0; (*file)->verdict && i < (*file)->verdict->open_names.count; i++) {
            search.name = (*file)->verdict->open_names.items[i];
            look_for(build, search);
        }
    }
    return paths->count > known;
}
