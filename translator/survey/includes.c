/* Which of the project's files an #include means, with or without the build's -I flags. */
#include "base/files.h"
#include "base/paths.h"
#include "survey/foreign_headers.h"
#include "survey/passed_over.h"
#include "survey/survey.h"
#include "tables/templates.h"
#include "tables/mappings.h"

#include <sys/stat.h>

typedef struct {
    Project *project;
    Arena arena;
    Map by_base_name; /* To ProjectFiles. */
    Strings folders;  /* From -I, less those of a CUDA toolkit or of the system. */
} Resolver;

static void index_base_names(Resolver *resolver)
{
    vec_each (file, &resolver->project->files) {
        Str name = str(path_base((*file)->resolved));
        ProjectFiles *namesakes = map_get(&resolver->by_base_name, name);

        if ((*file)->kind > FILE_OTHER || support_header_named(str((*file)->resolved)))
            continue;
        if (!namesakes) {
            namesakes = arena_new(&resolver->arena, ProjectFiles, 1);
            map_put(&resolver->arena, &resolver->by_base_name, name, namesakes);
        }
        vec_push(&resolver->arena, namesakes, *file);
    }
}

/* A header that is not among the inputs joins the project. */
static ProjectFile *file_in(Resolver *resolver, const char *folder, const char *name)
{
    Project *project = resolver->project;
    const char *path = path_join(&resolver->arena, folder, name);
    ProjectFile *file = map_get(&project->by_path, str(path));
    struct stat status;

    if (file && file->kind <= FILE_OTHER)
        return file;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return NULL;

    size_t count = project->files.count;
    const char *resolved = path_resolve(&resolver->arena, path);

    file = project_add_resolved(project, resolved, resolved, resolved + 1, FILE_HEADER,
                                status.st_mode & 07777);
    if (project->files.count > count)
        file->is_context = !project->settings->translate_reached_headers;
    return file;
}

static size_t shared_prefix(const char *a, const char *b)
{
    size_t length = 0, folders = 0;

    for (; a[length] && a[length] == b[length]; length++)
        folders = a[length] == '/' ? length : folders;
    return folders;
}

/* Without the build's flags: the nearest file whose path ends with the name. */
static ProjectFile *guess_file(Resolver *resolver, const ProjectFile *includer, const char *name)
{
    const ProjectFiles *namesakes = map_get(&resolver->by_base_name, str(path_base(name)));
    const char *ending = format(&resolver->arena, "/%s", name);
    ProjectFile *best = NULL;

    if (!namesakes)
        return NULL;
    vec_each (file, namesakes) {
        if (*file == includer || !str_ends_with(str((*file)->resolved), ending))
            continue;
        if (!best || shared_prefix((*file)->resolved, includer->resolved) >
                         shared_prefix(best->resolved, includer->resolved))
            best = *file;
    }
    return best;
}

/* Whether a header lies in a folder above the includer, or directly below such a folder. A "cuda.h"
 * further off is another program's. */
static bool is_near(const ProjectFile *header, const ProjectFile *includer)
{
    const char *below = header->resolved + shared_prefix(header->resolved, includer->resolved) + 1;

    return strchr(below, '/') == strrchr(below, '/');
}

/* A copy of CUB or Thrust in the tree is still NVIDIA's library, however the include leads there.
 * The inclusion then gets the header's usual name. */
static bool leads_into_cccl(Resolver *resolver, const ProjectFile *includer, Inclusion *inclusion)
{
    Arena *arena = &resolver->arena;
    const char *name = inclusion->name.data, *usual = NULL;

    if (inclusion->is_quoted)
        usual = name_in_cccl(arena, path_folder(arena, includer->resolved), name);
    vec_each (folder, &resolver->folders)
        usual = usual ? usual : name_in_cccl(arena, *folder, name);
    if (usual)
        inclusion->name = str(usual);
    return usual;
}

static ProjectFile *find_file(Resolver *resolver, const ProjectFile *includer, Inclusion *inclusion)
{
    const char *name = inclusion->name.data;
    const IncludeRow *row = find_include_row(inclusion->name);
    ProjectFile *file = NULL;

    if (support_header_named(inclusion->name) || str_is(str(path_base(name)), ALIAS_HEADER))
        return NULL;
    if (is_users_header(inclusion->name) || leads_into_cccl(resolver, includer, inclusion))
        return NULL;
    if (inclusion->is_quoted)
        file = file_in(resolver, path_folder(&resolver->arena, includer->resolved), name);
    if (row && (row->replacements || is_in_cccl(name)) && !inclusion->is_quoted &&
        strchr(name, '/'))
        return NULL;
    vec_each (folder, &resolver->folders) {
        /* Another unit's flags, or #include_next, may choose a later one. */
        if (!file || resolver->project->settings->translate_reached_headers) {
            ProjectFile *found = file_in(resolver, *folder, name);

            file = file ? file : found;
        }
    }
    if (file || resolver->project->settings->definitions_are_complete)
        return file;

    /* A library that needs no twin, such as CUTLASS, is translated wherever the tree has it. */
    bool is_nvidias_name = row && (row->replacements || !strchr(name, '/') || is_in_cccl(name));

    if (is_nvidias_name && !inclusion->is_quoted)
        return NULL;
    file = guess_file(resolver, includer, name);

    const char *generated =
        file || is_nvidias_name ? NULL : find_passed_over(resolver->project, inclusion);

    if (generated)
        return file_in(resolver, "/", generated);
    return file && is_nvidias_name && !is_near(file, includer) ? NULL : file;
}

void resolve_includes(Project *project, ProjectFiles files)
{
    Resolver resolver = {.project = project};

    index_base_names(&resolver);
    vec_each (folder, &project->settings->include_folders) {
        const char *resolved = path_resolve(&resolver.arena, *folder);

        if (!is_foreign_folder(&resolver.arena, resolved))
            vec_push(&resolver.arena, &resolver.folders, resolved);
    }
    vec_each (includer, &files) {
        vec_each (inclusion, &(*includer)->inclusions) {
            ProjectFile *file = inclusion->file = find_file(&resolver, *includer, inclusion);

            /* What is included is source, whatever its name ends in. */
            if (file && file->kind == FILE_OTHER)
                file->kind = FILE_HEADER;
        }
    }
    arena_free(&resolver.arena);
}

static int by_index(const void *a, const void *b)
{
    uint32_t first = (*(ProjectFile *const *)a)->index, second = (*(ProjectFile *const *)b)->index;

    return (first > second) - (first < second);
}

static void find_reached(Project *project, ProjectFile *file, const ProjectFile **last_seen_from)
{
    vec_push(&project->arena, &file->reaches, file);
    last_seen_from[file->index] = file;
    for (size_t i = 0; i < file->reaches.count; i++) {
        ProjectFile *reached = file->reaches.items[i];

        vec_push(&project->arena, &reached->reached_by, file);
        vec_each (inclusion, &reached->inclusions) {
            if (inclusion->file && last_seen_from[inclusion->file->index] != file) {
                last_seen_from[inclusion->file->index] = file;
                vec_push(&project->arena, &file->reaches, inclusion->file);
            }
        }
    }
    vec_sort(&file->reaches, by_index);
}

static void mark_fragments(const ProjectFile *includer)
{
    vec_each (inclusion, &includer->inclusions)
        if (inclusion->in_braces && inclusion->file && !file_reaches(inclusion->file, includer))
            vec_each (reached, &inclusion->file->reaches)
                (*reached)->is_fragment = true;
}

void link_files(Project *project)
{
    const ProjectFile **last_seen_from =
        arena_new(&project->arena, const ProjectFile *, project->files.count);

    vec_each (file, &project->files)
        if (is_source(*file))
            find_reached(project, *file, last_seen_from);
    vec_each (file, &project->files)
        if (!(*file)->is_context)
            mark_fragments(*file);
}
