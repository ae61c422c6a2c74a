/* Finds libclang under the names that distributions and ROCm give it. */
#include "syntax/clang/libclang.h"

#include "syntax/clang/protocol.h"

#include <dlfcn.h>

enum { NEWEST_LIBCLANG_TRIED = 40 };

Libclang clang;

static bool bind_functions(void *library)
{
    bool is_whole = true;

#define BIND(name)                                                                                 \
    clang.name = dlsym(library, "clang_" #name);                                                   \
    is_whole &= clang.name != NULL;
    CLANG_API(BIND)
    return is_whole;
}

/* The text reads like "Debian clang version 19.1.7". */
static long major_version(void)
{
    CXString text = clang.getClangVersion();
    const char *number = strstr(clang.getCString(text), "version ");
    long major = number ? strtol(number + strlen("version "), NULL, 10) : 0;

    clang.disposeString(text);
    return major;
}

static bool try_library(const char *name)
{
    void *library = dlopen(name, RTLD_LAZY | RTLD_LOCAL);

    if (!library)
        return false;
    if (bind_functions(library) && major_version() >= OLDEST_LIBCLANG)
        return true;
    dlclose(library);
    return false;
}

static bool try_usual_names(Arena *arena)
{
    const char *rocm = getenv("ROCM_PATH");

    for (int major = OLDEST_LIBCLANG; major <= NEWEST_LIBCLANG_TRIED; major++)
        if (try_library(format(arena, "libclang-%d.so.%d", major, major)) ||
            try_library(format(arena, "libclang.so.%d.1", major)))
            return true;
    return try_library("libclang.so") || try_library("libclang.so.13") ||
           try_library(format(arena, "%s/llvm/lib/libclang.so", rocm ? rocm : "/opt/rocm"));
}

bool load_libclang(void)
{
    const char *chosen = getenv("CU2HIP_LIBCLANG");
    Arena arena = {0};
    bool is_loaded = chosen && *chosen ? try_library(chosen) : try_usual_names(&arena);

    arena_free(&arena);
    return is_loaded;
}
