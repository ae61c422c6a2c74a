#include "survey/project.h"

#include "base/paths.h"

#include <strings.h>

static const struct {
    const char *extension;
    FileKind kind;
} extensions[] = {
    {".cu", FILE_CUDA},    {".c", FILE_HOST},     {".cc", FILE_HOST},    {".cpp", FILE_HOST},
    {".cxx", FILE_HOST},   {".c++", FILE_HOST},   {".h", FILE_HEADER},   {".hh", FILE_HEADER},
    {".hpp", FILE_HEADER}, {".hxx", FILE_HEADER}, {".h++", FILE_HEADER}, {".cuh", FILE_HEADER},
    {".inl", FILE_HEADER}, {".inc", FILE_HEADER}, {".ipp", FILE_HEADER}, {".tpp", FILE_HEADER},
    {".tcc", FILE_HEADER}, {".txx", FILE_HEADER}, {".hdl", FILE_HEADER}, {".cuinl", FILE_HEADER},
};

FileKind kind_of_file(const char *path)
{
    for (size_t i = 0; i < COUNT_OF(extensions); i++)
        if (strcasecmp(path_extension(path), extensions[i].extension) == 0)
            return extensions[i].kind;
    return FILE_OTHER;
}

ProjectFile *project_add_resolved(Project *project, const char *path, const char *resolved,
                                  const char *relative, FileKind kind, mode_t mode)
{
    Arena *arena = &project->arena;
    ProjectFile *file = map_get(&project->by_path, str(resolved));

    if (file)
        return file;
    file = arena_new(arena, ProjectFile, 1);
    *file = (ProjectFile){
        .path = str_copy(arena, str(path)),
        .resolved = str_copy(arena, str(resolved)),
        .relative = str_copy(arena, str(relative)),
        .kind = kind,
        .mode = mode,
        .reach = {{LIVE, LIVE}},
        .holds_without_flags = true,
        .index = (uint32_t)project->files.count,
    };
    vec_push(arena, &project->files, file);
    map_put(arena, &project->by_path, str(file->resolved), file);
    return file;
}

ProjectFile *project_add_file(Project *project, const char *path, const char *relative,
                              FileKind kind, mode_t mode)
{
    const char *resolved = path_resolve(&project->arena, path);

    return project_add_resolved(project, path, resolved, relative, kind, mode);
}

void project_free(Project *project)
{
    vec_each (file, &project->files) {
        arena_free(&(*file)->outline_arena);
        arena_free(&(*file)->arena);
    }
    arena_free(&project->census_arena);
    arena_free(&project->arena);
}

void add_file_under(Arena *arena, Map *map, Str key, ProjectFile *file)
{
    ProjectFiles *files = map_get(map, key);

    if (!files) {
        files = arena_new(arena, ProjectFiles, 1);
        map_put(arena, map, key, files);
    }
    if (!files->count || *vec_last(files) != file)
        vec_push(arena, files, file);
}

bool file_reaches(const ProjectFile *file, const ProjectFile *header)
{
    return set_holds(&file->reaches, &header->reaches);
}

bool files_share_unit(const ProjectFile *file, const ProjectFile *other)
{
    return sets_meet(&file->reached_by, &other->reached_by);
}

bool is_reached_from(const ProjectFile *file, FileKind kind)
{
    return file->readers & 1U << kind;
}

Reach reach_of_branch(const ProjectFile *file, uint32_t branch)
{
    return reach_of_both(file->branches.items[branch].reach, file->reach);
}

Reach reach_of_both(Reach a, Reach b)
{
    for (Pass pass = 0; pass < PASS_COUNT; pass++)
        if (b.in_pass[pass] < a.in_pass[pass])
            a.in_pass[pass] = b.in_pass[pass];
    if (!a.open_macro)
        a.open_macro = b.open_macro;
    return a;
}
