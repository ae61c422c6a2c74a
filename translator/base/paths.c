#include "base/paths.h"

#include <limits.h>

const char *path_base(const char *path)
{
    const char *slash = strrchr(path, '/');

    return slash ? slash + 1 : path;
}

const char *path_extension(const char *path)
{
    const char *dot = strrchr(path_base(path), '.');

    return dot ? dot : "";
}

const char *path_folder(Arena *arena, const char *path)
{
    size_t length = (size_t)(path_base(path) - path);

    if (length == 0)
        return ".";
    return str_copy(arena, (Str){path, length > 1 ? length - 1 : 1});
}

const char *path_join(Arena *arena, const char *folder, const char *name)
{
    Buffer path = {.arena = arena};

    if (name[0] != '/' && folder[0] != '\0' && strcmp(folder, ".") != 0) {
        buffer_add_text(&path, folder);
        if (!str_ends_with(str(folder), "/"))
            buffer_add_byte(&path, '/');
    }
    buffer_add_text(&path, name);
    return path.data;
}

const char *path_resolve(Arena *arena, const char *path)
{
    char resolved[PATH_MAX];

    if (realpath(path, resolved))
        return str_copy(arena, str(resolved));
    if (strcmp(path, ".") == 0)
        return path;

    const char *folder = path_resolve(arena, path_folder(arena, path));
    const char *name = path_base(path);

    if (strcmp(name, "..") == 0)
        return path_folder(arena, folder);
    if (name[0] == '\0' || strcmp(name, ".") == 0)
        return folder;
    return path_join(arena, folder, name);
}

const char *path_below(const char *folder, const char *path)
{
    size_t length = strcmp(folder, "/") == 0 ? 0 : strlen(folder);

    if (strncmp(folder, path, length) != 0)
        return NULL;
    if (path[length] == '/')
        return path + length + 1;
    return path[length] == '\0' ? "" : NULL;
}

const char *path_common(Arena *arena, const char *folder, const char *other)
{
    while (!path_below(folder, other) && strchr(folder + 1, '/'))
        folder = path_folder(arena, folder);
    return path_below(folder, other) ? folder : "/";
}

const char *path_relative(Arena *arena, const char *folder, const char *path)
{
    const char *way = ".";

    for (; !path_below(folder, path) && strcmp(folder, ".") != 0;
         folder = path_folder(arena, folder))
        way = path_join(arena, way, "..");

    const char *rest = path_below(folder, path);

    return rest && *rest ? path_join(arena, way, rest) : way;
}

const char *shown_path(Arena *arena, const char *path)
{
    const char *below = path_below(path_resolve(arena, "."), path);

    return below && *below ? below : path;
}
