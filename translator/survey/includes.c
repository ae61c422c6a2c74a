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
    Map by_ending;    /* The same, for each tail of their paths. */
    Strings folders;  /* From -I, less those of a CUDA toolkit or of the system. */
} Resolver;

static void index_base_names(Resolver *resolver)
{
    vec_each (file, &resolver->project->files)
        if ((*file)->kind <= FILE_OTHER && !support_header_named(str((*file)->resolved)))
            add_file_under(&resolver->arena, &resolver->by_base_name,
                           str(path_base((*file)->resolved)), *file);
}

static int by_path(const void *a, const void *b)
{
    return strcmp((*(ProjectFile *const *)a)->resolved, (*(ProjectFile *const *)b)->resolved);
}

/* In the order of their paths. The files of one base name are indexed when it is first asked for.
 */
static const ProjectFiles *files_ending_in(Resolver *resolver, const char *name)
{
    ProjectFiles *namesakes = map_get(&resolver->by_base_name, str(path_base(name)));

    if (namesakes && !map_get(&resolver->by_ending, str(path_base(name)))) {
        vec_sort(namesakes, by_path);
        vec_each (file, namesakes)
            for (const char *slash = strchr((*file)->resolved, '/'); slash;
                 slash = strchr(slash + 1, '/'))
                add_file_under(&resolver->arena, &resolver->by_ending, str(slash + 1), *file);
    }
    return map_get(&resolver->by_ending, str(name));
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

/* The first of the sorted files whose path is not before that many bytes of `path`. */
static size_t place_among(const ProjectFiles *files, const char *path, size_t length)
{
    size_t low = 0, high = files->count;

    while (low < high) {
        size_t middle = low + (high - low) / 2;

        if (strncmp(files->items[middle]->resolved, path, length) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Without the build's flags: the nearest file whose path ends with the name. */
static ProjectFile *guess_file(Resolver *resolver, const ProjectFile *includer, const char *name)
{
    const ProjectFiles *files = files_ending_in(resolver, name);
    const char *path = includer->resolved;

    for (size_t length = strlen(path); files && length > 0; length--) {
        if (path[length - 1] != '/')
            continue;

        size_t at = place_among(files, path, length);

        at += at < files->count && files->items[at] == includer;
        if (at < files->count && strncmp(files->items[at]->resolved, path, length) == 0)
            return files->items[at];
    }
    return NULL;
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

/* Projects that were ported by hand often have a header of this name too. */
static bool is_our_alias_header(Resolver *resolver, const ProjectFile *includer, const char *name)
{
    if (strcmp(path_base(name), ALIAS_HEADER) != 0)
        return false;

    Arena arena = {0};
    const char *path = path_join(&arena, path_folder(&arena, includer->resolved), name);
    const ProjectFile *guess = guess_file(resolver, includer, name);
    Str text;

    vec_each (folder, &resolver->folders)
        if (!is_regular_file(path))
            path = path_join(&arena, *folder, name);
    if (!is_regular_file(path) && guess)
        path = guess->resolved;

    bool is_ours = !is_regular_file(path) || !read_file(&arena, path, &text) ||
                   str_contains(text, ALIAS_HEADER_GUARD);

    arena_free(&arena);
    return is_ours;
}

static ProjectFile *find_file(Resolver *resolver, const ProjectFile *includer, Inclusion *inclusion)
{
    const char *name = inclusion->name.data;
    const IncludeRow *row = find_include_row(inclusion->name);
    ProjectFile *file = NULL;

    if (support_header_named(inclusion->name) || is_our_alias_header(resolver, includer, name))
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

static void mark_fragments(const ProjectFile *includer)
{
    vec_each (inclusion, &includer->inclusions)
        if (inclusion->in_braces && inclusion->file && !file_reaches(inclusion->file, includer))
            each_file_in (reached, &inclusion->file->reaches)
                (*reached)->is_fragment = true;
}

static unsigned own_readers(const ProjectFile *file)
{
    bool is_c_unit = str_ends_with(str(file->path), ".c") && file->reached_by.count == 1;

    return 1U << file->kind | (is_c_unit ? C_UNIT_READER : 0);
}

static void note_readers(Arena *scratch, const Project *project, const ProjectFiles *included)
{
    ProjectFiles pending = {0};

    vec_each (file, &project->files) {
        (*file)->readers = is_source(*file) ? own_readers(*file) : 0;
        vec_push(scratch, &pending, *file);
    }
    for (size_t i = 0; i < pending.count; i++) {
        const ProjectFile *file = pending.items[i];

        vec_each (header, &included[file->index]) {
            if (file->readers & ~(*header)->readers) {
                (*header)->readers |= file->readers;
                vec_push(scratch, &pending, *header);
            }
        }
    }
}

void link_files(Project *project)
{
    Arena scratch = {0};
    ProjectFiles *included = arena_new(&scratch, ProjectFiles, project->files.count);
    ProjectFiles *includers = arena_new(&scratch, ProjectFiles, project->files.count);

    vec_each (file, &project->files) {
        vec_each (inclusion, &(*file)->inclusions) {
            if (!inclusion->file)
                continue;
            vec_push(&scratch, &included[(*file)->index], inclusion->file);
            vec_push(&scratch, &includers[inclusion->file->index], *file);
        }
    }
    make_file_sets(&project->arena, project->files, included, offsetof(ProjectFile, reaches));
    make_file_sets(&project->arena, project->files, includers, offsetof(ProjectFile, reached_by));
    note_readers(&scratch, project, included);
    arena_free(&scratch);
    vec_each (file, &project->files)
        if (!(*file)->is_context)
            mark_fragments(*file);
}
