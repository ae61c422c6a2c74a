/* `cu2hip build` preloads this into every program of a build. Where one reads or runs a part of a
 * toolkit at NVIDIA's usual places, it gets that part of the stand-in, which CU2HIP_TOOLKIT names.
 *
 * No header that declares the wrapped functions is included: some are macros or inline there. */

#include <dlfcn.h>
#include <linux/fcntl.h>
#include <linux/limits.h>
#include <stdarg.h>
#include <stdbool.h>
#include <string.h>

char *getenv(const char *name);

static const char *const usual_roots[] = {"/usr/local/cuda", "/opt/cuda"};
/* Samples and other things that people keep in such a folder stay where they are. */
static const char *const parts[] = {"",     "bin",     "include",     "lib",         "lib64",
                                    "nvvm", "targets", "version.txt", "version.json"};
static char toolkit[PATH_MAX];

__attribute__((constructor)) static void find_toolkit(void)
{
    const char *root = getenv("CU2HIP_TOOLKIT");

    if (root && strlen(root) < sizeof toolkit)
        memcpy(toolkit, root, strlen(root) + 1);
}

/* What follows the root and its version, as in /usr/local/cuda-12.4; or NULL. */
static const char *below_usual_root(const char *path)
{
    for (size_t i = 0; i < sizeof usual_roots / sizeof *usual_roots; i++) {
        if (strncmp(path, usual_roots[i], strlen(usual_roots[i])) != 0)
            continue;

        const char *rest = path + strlen(usual_roots[i]);

        if (*rest == '-')
            rest += 1 + strspn(rest + 1, "0123456789.");
        return *rest == '/' || !*rest ? rest : NULL;
    }
    return NULL;
}

static bool is_in_stand_in(const char *rest)
{
    const char *part = rest + strspn(rest, "/");
    size_t length = strcspn(part, "/");

    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
        if (strlen(parts[i]) == length && memcmp(parts[i], part, length) == 0)
            return true;
    return false;
}

static const char *redirected(const char *path, char *room)
{
    const char *rest = path && *toolkit ? below_usual_root(path) : NULL;

    if (!rest || !is_in_stand_in(rest) || strlen(toolkit) + strlen(rest) >= PATH_MAX)
        return path;
    memcpy(stpcpy(room, toolkit), rest, strlen(rest) + 1);
    return room;
}

/* What is written must not end up in a cache. */
static const char *redirected_unless(bool writes, const char *path, char *room)
{
    return writes ? path : redirected(path, room);
}

/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define FIND_NEXT(name)                                                                            \
    static __typeof__(name) *next;                                                                 \
    char room[PATH_MAX];                                                                           \
    if (!next)                                                                                     \
    next = (__typeof__(name) *)dlsym(RTLD_NEXT, #name)

#define WRAP_UNLESS(writes, Result, name, parameters, arguments)                                   \
    Result name parameters                                                                         \
    {                                                                                              \
        FIND_NEXT(name);                                                                           \
        path = redirected_unless(writes, path, room);                                              \
        return next arguments;                                                                     \
    }
#define WRAP(...) WRAP_UNLESS(false, __VA_ARGS__)

#define WRAP_OPEN(name, parameters, arguments)                                                     \
    int name parameters                                                                            \
    {                                                                                              \
        va_list rest;                                                                              \
        unsigned mode = 0;                                                                         \
        FIND_NEXT(name);                                                                           \
        va_start(rest, flags);                                                                     \
        if (flags & (O_CREAT | __O_TMPFILE))                                                       \
            mode = va_arg(rest, unsigned);                                                         \
        va_end(rest);                                                                              \
        path = redirected_unless(flags & O_ACCMODE, path, room);                                   \
        return next arguments;                                                                     \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

/* Each name with its twin for large files. */
#define FOR_BOTH(wrap, name, ...) wrap(name, __VA_ARGS__) wrap(name##64, __VA_ARGS__)
#define WRAP_INT(...) WRAP(int, __VA_ARGS__)
#define WRAP_FOPEN(...) WRAP_UNLESS(*mode != 'r' || strchr(mode, '+'), void *, __VA_ARGS__)

/* clang-format off */
FOR_BOTH(WRAP_OPEN, open, (const char *path, int flags, ...), (path, flags, mode))
FOR_BOTH(WRAP_OPEN, openat, (int at, const char *path, int flags, ...), (at, path, flags, mode))
FOR_BOTH(WRAP_FOPEN, fopen, (const char *path, const char *mode), (path, mode))
WRAP_UNLESS(flags & O_ACCMODE, int, __open_2, (const char *path, int flags), (path, flags))
WRAP_UNLESS(flags & O_ACCMODE, int, __open64_2, (const char *path, int flags), (path, flags))
WRAP(void *, opendir, (const char *path), (path))

FOR_BOTH(WRAP_INT, stat, (const char *path, void *to), (path, to))
FOR_BOTH(WRAP_INT, lstat, (const char *path, void *to), (path, to))
FOR_BOTH(WRAP_INT, fstatat, (int at, const char *path, void *to, int flags), (at, path, to, flags))
FOR_BOTH(WRAP_INT, __xstat, (int version, const char *path, void *to), (version, path, to))
FOR_BOTH(WRAP_INT, __lxstat, (int version, const char *path, void *to), (version, path, to))
WRAP_INT(statx, (int at, const char *path, int flags, unsigned mask, void *to),
         (at, path, flags, mask, to))
WRAP_INT(access, (const char *path, int mode), (path, mode))
WRAP_INT(eaccess, (const char *path, int mode), (path, mode))
WRAP_INT(euidaccess, (const char *path, int mode), (path, mode))
WRAP_INT(faccessat, (int at, const char *path, int mode, int flags), (at, path, mode, flags))
WRAP(long, getxattr, (const char *path, const char *name, void *to, size_t size),
     (path, name, to, size))
WRAP(long, lgetxattr, (const char *path, const char *name, void *to, size_t size),
     (path, name, to, size))
WRAP(long, readlink, (const char *path, char *to, size_t size), (path, to, size))
WRAP(char *, realpath, (const char *path, char *to), (path, to))
WRAP(char *, __realpath_chk, (const char *path, char *to, size_t size), (path, to, size))
WRAP(char *, canonicalize_file_name, (const char *path), (path))

WRAP_INT(execv, (const char *path, char *const *words), (path, words))
WRAP_INT(execvp, (const char *path, char *const *words), (path, words))
WRAP_INT(execve, (const char *path, char *const *words, char *const *variables),
         (path, words, variables))
#define SPAWN_PARAMETERS (int *child, const char *path, const void *actions, const void *attributes, \
                          char *const *words, char *const *variables)
WRAP_INT(posix_spawn, SPAWN_PARAMETERS, (child, path, actions, attributes, words, variables))
WRAP_INT(posix_spawnp, SPAWN_PARAMETERS, (child, path, actions, attributes, words, variables))
