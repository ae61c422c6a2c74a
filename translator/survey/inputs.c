#include "survey/inputs.h"

#include "base/files.h"
#include "base/paths.h"

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <sys/stat.h>

#define VERSION_CONTROL ".git .hg .svn .bzr .jj CVS _darcs"

typedef struct {
    Project *project;
    const char *skipped_folder;
    Arena scratch;
} Walker;

bool is_excluded(const Settings *settings, const char *path)
{
    Arena arena = {0};
    bool matches = false;

    vec_each (given, &settings->excluded) {
        Str pattern = str(*given + 2 * str_starts_with(str(*given), "./"));

        pattern.length -= str_ends_with(pattern, "/");
        for (const char *tail = path; tail && !matches; tail = strchr(tail + 1, '/'))
            matches =
                fnmatch(str_copy(&arena, pattern), tail + (*tail == '/'), FNM_LEADING_DIR) == 0;
    }
    arena_free(&arena);
    return matches;
}

static ProjectFile *add(Walker *walker, const char *path, const char *resolved, FileKind kind,
                        mode_t mode)
{
    Project *project = walker->project;
    const char *relative = path_below(project->root, resolved);
    ProjectFile *file = project_add_resolved(project, path, resolved, relative, kind, mode & 07777);

    file->is_excluded = is_excluded(project->settings, relative) ||
                        (path[0] != '/' && is_excluded(project->settings, path));
    return file;
}

/* A link stays a link, unless it leads to a source in another folder: that one's support headers
 * lie at another depth, or it is outside the tree and would stay CUDA. */
static void add_link(Walker *walker, const char *path, const char *resolved)
{
    Arena *scratch = &walker->scratch;
    const char *target = path_resolve(scratch, path);
    struct stat status;

    if (kind_of_file(path) != FILE_OTHER && stat(path, &status) == 0 && S_ISREG(status.st_mode) &&
        strcmp(path_folder(scratch, target), path_folder(scratch, resolved)) != 0)
        add(walker, path, resolved, kind_of_file(path), status.st_mode)->is_behind_link = true;
    else
        add(walker, path, resolved, FILE_LINK, 0);
}

static int by_name(const struct dirent **a, const struct dirent **b)
{
    return strcmp((*a)->d_name, (*b)->d_name);
}

static bool walk(Walker *walker, const char *path, const char *resolved);

static bool add_entry(Walker *walker, const char *path, const char *resolved)
{
    struct stat status;

    if (lstat(path, &status) != 0)
        return complain("cannot read '%s': %s", path, strerror(errno));
    if (S_ISREG(status.st_mode))
        add(walker, path, resolved, kind_of_file(path), status.st_mode);
    else if (S_ISLNK(status.st_mode))
        add_link(walker, path, resolved);
    if (!S_ISDIR(status.st_mode) || strcmp(resolved, walker->skipped_folder) == 0 ||
        is_regular_file(path_join(&walker->scratch, path, OUTPUT_MARK)))
        return true;
    add(walker, path, resolved, FILE_FOLDER, status.st_mode);
    return walk(walker, path, resolved);
}

static bool walk(Walker *walker, const char *path, const char *resolved)
{
    struct dirent **entries;
    int count = scandir(path, &entries, NULL, by_name);
    bool done = true;

    if (count < 0)
        return complain("cannot read '%s': %s", path, strerror(errno));
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;

        if (!str_is_one_of(str(name), ". .. " OUTPUT_MARK " " VERSION_CONTROL))
            done &= add_entry(walker, path_join(&walker->scratch, path, name),
                              path_join(&walker->scratch, resolved, name));
        free(entries[i]);
    }
    free(entries);
    return done;
}

static bool find_root(Project *project, Strings paths)
{
    Arena *arena = &project->arena;
    struct stat status;

    vec_each (path, &paths) {
        if (stat(*path, &status) != 0)
            return complain("cannot read '%s': %s", *path, strerror(errno));

        const char *folder = path_resolve(arena, *path);

        if (!S_ISDIR(status.st_mode))
            folder = path_folder(arena, folder);
        project->root = project->root ? path_common(arena, project->root, folder) : folder;
    }
    return true;
}

/* A file that is named by itself is source, whatever its name ends in. */
static bool add_named_file(Walker *walker, const char *path, const char *resolved, mode_t mode)
{
    FileKind kind = kind_of_file(path) == FILE_OTHER ? FILE_CUDA : kind_of_file(path);
    ProjectFile *file = add(walker, path, resolved, kind, mode);

    /* A pipe can be read only once. */
    return S_ISREG(mode) || read_file(&file->arena, path, &file->held_bytes);
}

bool add_paths(Project *project, Strings paths, const char *skipped_folder)
{
    Walker walker = {.project = project, .skipped_folder = skipped_folder ? skipped_folder : ""};
    bool all_exist = find_root(project, paths), done = all_exist;

    for (size_t i = 0; i < paths.count && all_exist; i++) {
        const char *path = paths.items[i], *resolved = path_resolve(&walker.scratch, path);
        struct stat status;

        if (stat(path, &status) != 0)
            done = false;
        else if (S_ISDIR(status.st_mode))
            done &= walk(&walker, path, resolved);
        else
            done &= add_named_file(&walker, path, resolved, status.st_mode);
        project->has_walked_past_output |= path_below(resolved, walker.skipped_folder) != NULL;
    }
    arena_free(&walker.scratch);
    return done;
}

bool add_standard_input(Project *project)
{
    ProjectFile *file =
        project_add_file(project, "<stdin>", "stdin.cu", FILE_CUDA, default_file_mode());

    project->root = path_resolve(&project->arena, ".");
    return read_file(&file->arena, "-", &file->held_bytes);
}
