#include "survey/inputs.h"

#include "base/drafts.h"
#include "base/files.h"
#include "base/paths.h"
#include "survey/passed_over.h"

#include <errno.h>
#include <fnmatch.h>
#include <sys/stat.h>

typedef struct {
    Project *project;
    const char *skipped_folder;
    Map ignored; /* The resolved paths that git ignores. */
    Arena scratch;
} Walker;

bool is_excluded(const Settings *settings, const char *path)
{
    Arena arena = {0};
    bool matches = false;

    vec_each (given, &settings->excluded) {
        Str pattern = str(*given + 2 * str_starts_with(str(*given), "./"));

        pattern.length -= str_ends_with(pattern, "/");
        for (const char *tail = path; tail && *tail && !matches; tail = strchr(tail + 1, '/'))
            matches =
                fnmatch(str_copy(&arena, pattern), tail + (*tail == '/'), FNM_LEADING_DIR) == 0;
    }
    arena_free(&arena);
    return matches;
}

static bool is_excluded_path(const Project *project, const char *path, const char *resolved)
{
    return is_excluded(project->settings, path_below(project->root, resolved)) ||
           (path[0] != '/' && is_excluded(project->settings, path));
}

static ProjectFile *add(Walker *walker, const char *path, const char *resolved, FileKind kind,
                        mode_t mode)
{
    Project *project = walker->project;
    const char *relative = path_below(project->root, resolved);
    ProjectFile *file = project_add_resolved(project, path, resolved, relative, kind, mode & 07777);

    file->is_excluded = is_excluded_path(project, path, resolved);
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

static bool walk(Walker *walker, const char *path, const char *resolved, Strings names);

static bool cannot_read(Walker *walker, const char *path)
{
    walker->project->has_unread_folders = true;
    return complain("cannot read '%s': %s", path, strerror(errno));
}

static bool add_folder(Walker *walker, const char *path, const char *resolved, mode_t mode)
{
    Project *project = walker->project;
    bool is_ignored = map_get(&walker->ignored, str(resolved));
    Strings names;

    if (strcmp(resolved, walker->skipped_folder) == 0)
        return true;
    if (!list_folder(&walker->scratch, path, &names)) {
        if (!is_ignored && !is_excluded_path(project, path, resolved))
            return cannot_read(walker, path);
        pass_over(project, resolved, OF_TOOLS);
        return true;
    }
    if (strings_contain(&names, OUTPUT_MARK))
        return true;

    Belonging belonging = belonging_of_folder(resolved, names);

    if (belonging != OF_PROJECT || is_ignored) {
        pass_over(project, resolved, belonging == OF_TOOLS ? OF_TOOLS : OF_BUILD);
        return true;
    }
    if (strings_contain(&names, ".git"))
        ask_git_what_it_ignores(&walker->scratch, resolved, &walker->ignored);
    add(walker, path, resolved, FILE_FOLDER, mode);
    return walk(walker, path, resolved, names);
}

static bool add_entry(Walker *walker, const char *path, const char *resolved)
{
    struct stat status;

    if (lstat(path, &status) != 0)
        return errno == ENOENT || is_excluded_path(walker->project, path, resolved) ||
               cannot_read(walker, path);
    if (S_ISDIR(status.st_mode))
        return add_folder(walker, path, resolved, status.st_mode);
    if (map_get(&walker->ignored, str(resolved)) || is_compilers_leftover(path))
        pass_over(walker->project, resolved, OF_BUILD);
    else if (S_ISREG(status.st_mode))
        add(walker, path, resolved, kind_of_file(path), status.st_mode);
    else if (S_ISLNK(status.st_mode))
        add_link(walker, path, resolved);
    return true;
}

static bool walk(Walker *walker, const char *path, const char *resolved, Strings names)
{
    bool done = true;

    vec_each (name, &names)
        if (!str_starts_with(str(*name), OWN_PREFIX) && !str_is_one_of(str(*name), VERSION_CONTROL))
            done &= add_entry(walker, path_join(&walker->scratch, path, *name),
                              path_join(&walker->scratch, resolved, *name));
    return done;
}

/* A folder that is named is the project's, whatever git or a build makes of it. */
static bool add_named_folder(Walker *walker, const char *path, const char *resolved)
{
    Strings names;

    strings_add_once(&walker->project->arena, &walker->project->walked_folders, resolved);
    if (!list_folder(&walker->scratch, path, &names))
        return cannot_read(walker, path);
    walker->ignored = (Map){0};
    ask_git_what_it_ignores(&walker->scratch, resolved, &walker->ignored);
    return walk(walker, path, resolved, names);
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
            done &= add_named_folder(&walker, path, resolved);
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
        project_add_file(project, STDIN_PATH, "stdin.cu", FILE_CUDA, default_file_mode());

    project->root = path_resolve(&project->arena, ".");
    return read_file(&file->arena, "-", &file->held_bytes);
}

void find_root_of_units(Project *project)
{
    Arena *arena = &project->arena;

    vec_each (file, &project->files) {
        const char *folder = path_folder(arena, (*file)->resolved);

        /* The units come first. What a build has generated elsewhere is no part of the tree. */
        if (project->root && (*file)->kind == FILE_HEADER &&
            !path_below(project->root, (*file)->resolved))
            (*file)->is_context = is_installed((*file)->resolved, project->root) ||
                                  (path_below(project->build_folder, folder) &&
                                   !path_below(project->build_folder, project->root));
        if (!(*file)->is_context)
            project->root = project->root ? path_common(arena, project->root, folder) : folder;
    }
    vec_each (file, &project->files) {
        if (!project->root || !path_below(project->root, (*file)->resolved) ||
            (*file)->held_bytes.data)
            continue;
        (*file)->is_context = is_installed((*file)->resolved, project->root);
        (*file)->relative = path_below(project->root, (*file)->resolved);
        (*file)->is_excluded = is_excluded(project->settings, (*file)->relative);
    }
}
