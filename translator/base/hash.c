#include "base/hash.h"

#include "base/files.h"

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
