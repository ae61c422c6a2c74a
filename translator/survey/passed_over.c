#include "survey/passed_over.h"

#include "base/files.h"
#include "base/paths.h"
#include "survey/inputs.h"
#include "tables/templates.h"

#include <fcntl.h>
#include <fnmatch.h>
#include <grp.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct {
    const char *path;
    Belonging belonging;
} Place;

struct PassedOver {
    VEC(Place *) places;
    Map by_path;
    bool is_indexed;
    Map by_base_name; /* To Strings: the files in the places of builds. */
};

#define PACKAGE_FOLDERS "site-packages dist-packages node_modules"

/* A folder that holds the mark is a build's, unless the build is in the sources' own folder. */
static const struct {
    const char *mark, *unless;
    Belonging belonging;
} marks[] = {
    {"pyvenv.cfg", "setup.py pyproject.toml CMakeLists.txt Makefile", OF_TOOLS},
    {"conda-meta", "", OF_TOOLS},
    {"CACHEDIR.TAG", "", OF_TOOLS},
    {"CMakeCache.txt", "CMakeLists.txt", OF_BUILD},
    {"meson-private", "meson.build", OF_BUILD},
    {"config.status", "configure", OF_BUILD},
    {"temp.linux-*", "setup.py", OF_BUILD},
    {"lib.linux-*", "setup.py", OF_BUILD},
    {"bdist.linux-*", "setup.py", OF_BUILD},
};

static bool has_one_of(Strings names, const char *words)
{
    vec_each (name, &names)
        if (str_is_one_of(str(*name), words))
            return true;
    return false;
}

Belonging belonging_of_folder(const char *path, Strings names)
{
    if (str_is_one_of(str(path_base(path)), PACKAGE_FOLDERS " CMakeFiles __pycache__ .tox .eggs"))
        return OF_TOOLS;
    for (size_t i = 0; i < COUNT_OF(marks); i++)
        vec_each (name, &names)
            if (**name == *marks[i].mark && fnmatch(marks[i].mark, *name, 0) == 0 &&
                !has_one_of(names, marks[i].unless))
                return marks[i].belonging;
    return OF_PROJECT;
}

bool is_compilers_leftover(const char *path)
{
    Str name = str(path_base(path));

    return str_contains(name, ".cudafe1.") || str_ends_with(name, ".fatbin.c") ||
           str_ends_with(name, "_dlink.reg.c") || str_ends_with(name, ".cpp1.ii") ||
           str_ends_with(name, ".cpp4.ii");
}

bool is_in_environment(const char *path)
{
    Arena arena = {0};
    bool found = false;

    for (; !found && strchr(path + 1, '/'); path = path_folder(&arena, path))
        found = str_is_one_of(str(path_base(path)), PACKAGE_FOLDERS) ||
                (strcmp(path_base(path), "include") == 0 &&
                 (path_exists(path_join(&arena, path, "../conda-meta")) ||
                  path_exists(path_join(&arena, path, "../pyvenv.cfg"))));
    arena_free(&arena);
    return found;
}

bool is_installed(const char *path, const char *root)
{
    Arena arena = {0};
    Str common = str(path_common(&arena, root, path));
    bool is_elsewhere = !path_below(root, path) &&
                        (path_below("/usr", path) || path_below("/opt", path)) &&
                        str_is_one_of(common, "/ /usr /usr/local /opt");

    arena_free(&arena);
    return is_elsewhere || (is_in_environment(path) && !is_in_environment(root));
}

/* ---- git ---- */

static bool find_repository(Arena *arena, const char *folder, struct stat *status)
{
    for (; stat(path_join(arena, folder, ".git"), status) != 0; folder = path_folder(arena, folder))
        if (!strchr(folder + 1, '/'))
            return false;
    return true;
}

/* git serves only a repository's owner, so root asks as that user. */
static _Noreturn void become_git(const char *folder, const struct stat *repository, int output)
{
    int nowhere = open("/dev/null", O_WRONLY);
    bool is_ready = nowhere >= 0 && dup2(nowhere, STDERR_FILENO) >= 0 &&
                    dup2(output, STDOUT_FILENO) >= 0 && chdir(folder) == 0;

    if (is_ready && geteuid() == 0 && repository->st_uid != 0)
        is_ready = setgroups(0, NULL) == 0 && setgid(repository->st_gid) == 0 &&
                   setuid(repository->st_uid) == 0;
    /* A hook has these, for another folder. */
    unsetenv("GIT_DIR");
    unsetenv("GIT_WORK_TREE");
    unsetenv("GIT_INDEX_FILE");
    if (is_ready)
        execlp("git", "git", "-c", "core.fsmonitor=false", "ls-files", "-z", "--others",
               "--ignored", "--exclude-standard", "--directory", NULL);
    _exit(EXIT_TROUBLE);
}

void ask_git_what_it_ignores(Arena *arena, const char *folder, Map *ignored)
{
    struct stat repository;
    int ends[2];

    if (!find_repository(arena, folder, &repository) || pipe2(ends, O_CLOEXEC) != 0)
        return;

    pid_t git = fork();
    Str answer = {0};

    if (git == 0)
        become_git(folder, &repository, ends[1]);
    close(ends[1]);
    read_descriptor(arena, ends[0], &answer);
    close(ends[0]);
    if (git > 0)
        waitpid(git, NULL, 0);
    for (Str name; str_split(&answer, '\0', &name);) {
        name.length -= str_ends_with(name, "/");
        map_put(arena, ignored, str(path_join(arena, folder, str_copy(arena, name))), ignored);
    }
}

/* ---- The places ---- */

void pass_over(Project *project, const char *resolved, Belonging belonging)
{
    Arena *arena = &project->arena;
    Place *place = arena_new(arena, Place, 1);

    if (!project->passed_over)
        project->passed_over = arena_new(arena, struct PassedOver, 1);
    *place = (Place){str_copy(arena, str(resolved)), belonging};
    vec_push(arena, &project->passed_over->places, place);
    map_put(arena, &project->passed_over->by_path, str(place->path), place);
}

Strings passed_over_paths(Arena *arena, const Project *project)
{
    Strings paths = {0};

    if (!project->passed_over)
        return paths;
    vec_each (place, &project->passed_over->places) {
        const char *path = (*place)->path;
        const ProjectFile *file = map_get(&project->by_path, str(path));

        if ((!file || file->is_context) && strcmp(path_base(path), "__pycache__") != 0 &&
            (is_folder(path) || kind_of_file(path) != FILE_OTHER))
            vec_push(arena, &paths, path_below(project->root, path));
    }
    return paths;
}

static void index_files(Project *project, const char *path)
{
    Arena *arena = &project->arena, scratch = {0};
    Strings names;

    if (is_plain_folder(path)) {
        if (list_folder(&scratch, path, &names) && belonging_of_folder(path, names) != OF_TOOLS)
            vec_each (name, &names)
                if (**name != '.')
                    index_files(project, path_join(&scratch, path, *name));
    } else if (kind_of_file(path) != FILE_OTHER) {
        const char *kept = str_copy(arena, str(path));
        Strings *namesakes = map_get(&project->passed_over->by_base_name, str(path_base(kept)));

        if (!namesakes) {
            namesakes = arena_new(arena, Strings, 1);
            map_put(arena, &project->passed_over->by_base_name, str(path_base(kept)), namesakes);
        }
        vec_push(arena, namesakes, kept);
    }
    arena_free(&scratch);
}

static bool is_systems(const Inclusion *inclusion)
{
    Arena arena = {0};
    bool found = !inclusion->is_quoted &&
                 is_regular_file(path_join(&arena, "/usr/include", inclusion->name.data));

    arena_free(&arena);
    return found;
}

const char *find_passed_over(Project *project, const Inclusion *inclusion)
{
    struct PassedOver *passed_over = project->passed_over;
    const char *name = inclusion->name.data;

    if (!passed_over || kind_of_file(name) == FILE_OTHER || is_systems(inclusion))
        return NULL;
    if (!passed_over->is_indexed)
        vec_each (place, &passed_over->places)
            if ((*place)->belonging == OF_BUILD)
                index_files(project, (*place)->path);
    passed_over->is_indexed = true;

    const Strings *namesakes = map_get(&passed_over->by_base_name, str(path_base(name)));

    if (namesakes)
        vec_each (path, namesakes)
            if (str_ends_with(str(*path), name) && (*path)[strlen(*path) - strlen(name) - 1] == '/')
                return *path;
    return NULL;
}

static const Place *place_around(Project *project, const char *path)
{
    for (; project->passed_over && strchr(path + 1, '/');
         path = path_folder(&project->arena, path)) {
        const Place *place = map_get(&project->passed_over->by_path, str(path));

        if (place)
            return place;
    }
    return NULL;
}

/* Such an include finds the header's copy in the output without any -I. */
static bool is_found_beside(Arena *arena, const ProjectFile *includer, const Inclusion *inclusion)
{
    const char *path =
        path_join(arena, path_folder(arena, includer->resolved), inclusion->name.data);

    return inclusion->is_quoted &&
           strcmp(path_resolve(arena, path), inclusion->file->resolved) == 0;
}

static bool is_to_be_adopted(Project *project, const ProjectFile *includer,
                             const Inclusion *inclusion)
{
    const ProjectFile *header = inclusion->file;

    if (!header || !header->is_context || !path_below(project->root, header->resolved) ||
        names_support_file(header->resolved))
        return false;

    const Place *place = place_around(project, header->resolved);

    if (place && place->belonging == OF_BUILD && !is_in_environment(header->resolved))
        return true;
    return (place || project->brings_local_headers) &&
           is_found_beside(&project->arena, includer, inclusion);
}

void adopt_included_files(Project *project)
{
    ProjectFiles members = {0};

    if (!project->passed_over && !project->brings_local_headers)
        return;
    vec_each (file, &project->files)
        if (!(*file)->is_context)
            vec_push(&project->arena, &members, *file);
    for (size_t i = 0; i < members.count; i++) {
        const ProjectFile *includer = members.items[i];

        vec_each (inclusion, &includer->inclusions) {
            ProjectFile *header = inclusion->file;

            if (!is_to_be_adopted(project, includer, inclusion))
                continue;
            header->is_context = false;
            header->path = shown_path(&project->arena, header->resolved);
            header->relative = path_below(project->root, header->resolved);
            header->is_excluded = is_excluded(project->settings, header->relative);
            vec_push(&project->arena, &members, header);
        }
    }
}
