#include "base/cache.h"

#include "base/files.h"
#include "base/hash.h"
#include "base/paths.h"

#include <errno.h>
#include <inttypes.h>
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

static const char *listed_line(Arena *arena, const char *folder, const char *name)
{
    const char *path = path_join(arena, folder, name);
    struct stat status = {0};

    lstat(path, &status);
    return format(arena, "%016" PRIx64 "%c %s", hash_path(path),
                  status.st_mode & S_IXUSR ? 'x' : '-', name);
}

static void list_below(Buffer *listing, const char *folder, const char *below, const char *but)
{
    Arena *arena = listing->arena;
    Strings names;

    list_folder(arena, path_join(arena, folder, below), &names);
    vec_each (name, &names) {
        const char *path = path_join(arena, below, *name);

        if (**name == '.' || strchr(*name, '\n') || strcmp(*name, but) == 0)
            continue;
        buffer_format(listing, "%s\n", listed_line(arena, folder, path));
        if (is_plain_folder(path_join(arena, folder, path)))
            list_below(listing, folder, path, but);
    }
}

Str list_contents(Arena *arena, const char *folder, const char *but)
{
    Buffer listing = {.arena = arena};

    list_below(&listing, folder, "", but);
    return buffer_text(&listing);
}

bool holds_contents(Arena *arena, const char *folder, Str listing)
{
    for (Str line; str_split(&listing, '\n', &line);) {
        Str rest = line, hash;

        str_split(&rest, ' ', &hash);

        const char *name = str_copy(arena, rest);

        if (!str_is(line, listed_line(arena, folder, name)) &&
            !is_sealed(arena, path_join(arena, folder, name)))
            return false;
    }
    return true;
}

static const char *seal_of(Arena *arena, const char *path, Hash hash)
{
    return format(arena, "%s/.%s-%016" PRIx64, path_folder(arena, path), path_base(path), hash);
}

/* The mark comes first, so that no other process finds the file without it. */
bool keep_sealed(Arena *arena, const char *made, const char *path)
{
    return write_file(seal_of(arena, path, hash_path(made)), str(""), default_file_mode()) &&
           copy_file(made, path, default_file_mode());
}

bool is_sealed(Arena *arena, const char *path)
{
    return is_regular_file(seal_of(arena, path, hash_path(path)));
}
