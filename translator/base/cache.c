#include "base/cache.h"

#include "base/files.h"
#include "base/paths.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

/* Serves where there is no home to write to, as in a package build. */
static const char *private_temporary_folder(Arena *arena)
{
    const char *parent = getenv("TMPDIR");
    const char *folder =
        format(arena, "%s/cu2hip-cache-%u", parent && *parent ? parent : "/tmp", getuid());
    struct stat status;

    if ((mkdir(folder, 0700) == 0 || errno == EEXIST) && lstat(folder, &status) == 0 &&
        S_ISDIR(status.st_mode) && status.st_uid == getuid())
        return path_resolve(arena, folder);
    complain("neither HOME nor '%s' can hold a cache; set XDG_CACHE_HOME", folder);
    return NULL;
}

const char *user_cache_folder(Arena *arena)
{
    const char *cache = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");

    if (cache && *cache)
        return path_resolve(arena, path_join(arena, cache, "cu2hip"));
    if (home && access(home, W_OK) == 0)
        return path_resolve(arena, path_join(arena, home, ".cache/cu2hip"));
    return private_temporary_folder(arena);
}
