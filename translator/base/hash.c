#include "base/hash.h"

#include "base/files.h"
#include "base/paths.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

enum { CHUNK_SIZE = 1 << 16, LINK_SEED = 1 };

Hash hash_bytes(Str bytes)
{
    return XXH3_64bits(bytes.data, bytes.length);
}

Hash hash_link(const char *target)
{
    return XXH3_64bits_withSeed(target, strlen(target), LINK_SEED);
}

static Hash hash_file(const char *path)
{
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    char chunk[CHUNK_SIZE];
    XXH3_state_t state;
    ssize_t length;

    if (descriptor < 0)
        return HASH_UNKNOWN;
    XXH3_INITSTATE(&state);
    XXH3_64bits_reset(&state);
    while ((length = read(descriptor, chunk, sizeof chunk)) > 0)
        XXH3_64bits_update(&state, chunk, (size_t)length);
    close(descriptor);
    return length < 0 ? HASH_UNKNOWN : XXH3_64bits_digest(&state);
}

Hash hash_path(const char *path)
{
    struct stat status;

    if (lstat(path, &status) != 0)
        return path_exists(path) ? HASH_UNKNOWN : HASH_OF_NOTHING;
    if (S_ISDIR(status.st_mode))
        return HASH_OF_FOLDER;
    if (S_ISREG(status.st_mode))
        return hash_file(path);

    Arena arena = {0};
    const char *target = link_target(&arena, path);
    Hash hash = target ? hash_link(target) : HASH_UNKNOWN;

    arena_free(&arena);
    return hash;
}

Hash hash_tree(const char *folder, const char *but)
{
    Arena arena = {0};
    Strings names;
    Hash hash = HASH_OF_FOLDER;

    list_folder(&arena, folder, &names);
    vec_each (name, &names) {
        const char *path = path_join(&arena, folder, *name);
        struct stat status;

        if (**name == '.' || strcmp(*name, but) == 0 || lstat(path, &status) != 0)
            continue;

        Hash parts[] = {hash, hash_bytes(str(*name)), status.st_mode,
                        S_ISDIR(status.st_mode) ? hash_tree(path, but) : hash_path(path)};

        hash = XXH3_64bits(parts, sizeof parts);
    }
    arena_free(&arena);
    return hash;
}
