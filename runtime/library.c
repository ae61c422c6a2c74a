/* dlopen and dlsym, for all of the vendors' libraries. */
#include "library.h"

#include "status.h"

#include <dlfcn.h>
#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { OPEN_FLAGS = RTLD_LAZY | RTLD_LOCAL };

typedef struct {
    const LibrarySearch *search;
    char obstacle[512]; /* why a library that exists would not load */
} Attempt;

static void *find_loaded(const LibrarySearch *search)
{
    void *handle = NULL;

    for (const char *const *name = search->names; *name && !handle; name++)
        handle = dlopen(*name, OPEN_FLAGS | RTLD_NOLOAD);
    return handle;
}

bool library_is_loaded(const LibrarySearch *search)
{
    void *handle = find_loaded(search);

    if (handle)
        dlclose(handle);
    return handle != NULL;
}

static void note_obstacle(Attempt *attempt, const char *path)
{
    const char *error = dlerror();

    if (!error || attempt->obstacle[0])
        return;
    bool is_absent = !strncmp(error, path, strlen(path)) && strstr(error, "cannot open shared");
    if (!is_absent)
        snprintf(attempt->obstacle, sizeof attempt->obstacle, "%s does not load: %s", path, error);
}

/* With an empty folder, the loader searches. */
static void *open_in(Attempt *attempt, const char *folder, const char *subfolder)
{
    if (!folder)
        return NULL;
    for (const char *const *name = attempt->search->names; *name; name++) {
        char path[PATH_MAX];

        snprintf(path, sizeof path, "%s%s%s", folder, subfolder, *name);
        void *handle = dlopen(path, OPEN_FLAGS);
        if (handle)
            return handle;
        note_obstacle(attempt, path);
    }
    return NULL;
}

static void *open_under_roots(Attempt *attempt)
{
    const char *const *variable = attempt->search->root_variables;
    void *handle = NULL;

    for (; variable && *variable && !handle; variable++) {
        const char *root = secure_getenv(*variable);

        if (!root || !*root)
            continue;
        handle = open_in(attempt, root, "/lib/");
        if (!handle)
            handle = open_in(attempt, root, "/lib64/");
    }
    return handle;
}

static void *open_anywhere(Attempt *attempt)
{
    void *handle = find_loaded(attempt->search);

    if (!handle)
        handle = open_in(attempt, attempt->search->beside, "/");
    if (!handle)
        handle = open_under_roots(attempt);
    if (!handle)
        handle = open_in(attempt, "", "");
    if (!handle)
        handle = open_in(attempt, attempt->search->folder, "/");
    return handle;
}

static void locate(Library *library)
{
    struct link_map *map = NULL;
    const char *path = dlinfo(library->handle, RTLD_DI_LINKMAP, &map) == 0 ? map->l_name : "";
    const char *slash = strrchr(path, '/');
    int folder_length = slash ? (int)(slash - path) : 0;

    snprintf(library->path, sizeof library->path, "%s", path);
    snprintf(library->folder, sizeof library->folder, "%.*s", folder_length, path);
}

static void record_absence(const LibrarySearch *search)
{
    record_error("no library: found no %s", search->names[0]);
    for (const char *const *name = search->names + 1; *name; name++)
        record_error("%s or %s", cu2hip_last_error(), *name);
}

bool library_open(const LibrarySearch *search, Library *library)
{
    Attempt attempt = {.search = search};

    library->handle = open_anywhere(&attempt);
    if (library->handle)
        locate(library);
    else if (attempt.obstacle[0])
        record_error("%s", attempt.obstacle);
    else
        record_absence(search);
    return library->handle != NULL;
}

const char *library_bind(const Library *library, const Symbol *symbols, size_t count, void *table)
{
    const char *missing = NULL;

    for (size_t i = 0; i < count; i++) {
        void *address = dlsym(library->handle, symbols[i].name);

        memcpy((char *)table + symbols[i].offset, &address, sizeof address);
        if (!address && !missing)
            missing = symbols[i].name;
    }
    return missing;
}
