#include "commands/build/environment.h"

#include "base/files.h"
#include "base/paths.h"
#include "commands/nvcc/process.h"
#include "commands/nvcc/target.h"
#include "commands/nvcc/toolkit.h"
#include "commands/nvcc/words.h"

#include <unistd.h>

typedef enum { REPLACES, GOES_FIRST } Placement;

static const struct {
    const char *variables, *below_root;
    Placement placement;
} toolkit_variables[] = {
    {"CU2HIP_TOOLKIT CUDA_HOME CUDA_PATH CUDA_ROOT CUDA_DIR CUDA_INSTALL_PATH CUDAToolkit_ROOT "
     "CUDA_TOOLKIT_ROOT CUDA_TOOLKIT_ROOT_DIR CUDA_BIN_PATH NCCL_HOME NCCL_ROOT",
     "", REPLACES},
    {"NVCC CUDACXX CUDA_NVCC_EXECUTABLE", "/bin/nvcc", REPLACES},
    {"CUDA_INC_PATH", "/include", REPLACES},
    {"CUDA_LIB_PATH", "/lib64", REPLACES},
    {"PATH", "/bin", GOES_FIRST},
    {"CPATH", "/include", GOES_FIRST},
    {"CMAKE_PREFIX_PATH", "", GOES_FIRST},
    {"PYTHONPATH", "/python", GOES_FIRST},
    {"PKG_CONFIG_PATH", "/lib64/pkgconfig", GOES_FIRST},
    {"COMPILER_PATH", "/" TOOLS_FOLDER, GOES_FIRST},
};

static void put_first(Arena *arena, const char *name, const char *item)
{
    const char *rest = variable(name);

    setenv(name, rest ? format(arena, "%s:%s", item, rest) : item, true);
}

static void name_toolkit(Arena *arena, const char *root)
{
    for (size_t i = 0; i < COUNT_OF(toolkit_variables); i++) {
        Strings names = split_like_shell(arena, toolkit_variables[i].variables);
        const char *path = format(arena, "%s%s", root, toolkit_variables[i].below_root);

        vec_each (name, &names) {
            if (toolkit_variables[i].placement == GOES_FIRST)
                put_first(arena, *name, path);
            else
                setenv(*name, path, true);
        }
    }
}

/* One that is not installed stays absent, for builds that probe for it. */
static bool stand_before_linkers(Arena *arena, const char *root)
{
    Strings names = split_like_shell(arena, LINKER_NAMES);
    bool done = true;

    vec_each (name, &names) {
        const char *path = format(arena, "%s/" TOOLS_FOLDER "/%s", root, *name);

        if (find_program(arena, *name))
            done = done && write_link(path, driver_path(arena));
        else
            unlink(path);
    }
    return done;
}

static bool redirect_fixed_paths(Arena *arena, const Toolkit *toolkit)
{
    const char *library = fixed_paths_library(arena, toolkit);

    if (!library)
        return false;

    /* The loader splits LD_PRELOAD at spaces too. */
    if (strchr(library, ' ')) {
        put_first(arena, "LD_LIBRARY_PATH", path_folder(arena, library));
        library = path_base(library);
    }
    put_first(arena, "LD_PRELOAD", library);
    put_first(arena, "ASAN_OPTIONS", "verify_asan_link_order=0");
    return true;
}

/* Asking the GPUs once spares each compilation the start of a driver. */
static bool settle_architectures(Arena *arena)
{
    Strings architectures = {0};
    Buffer list = {.arena = arena};

    if (!choose_architectures(arena, &architectures))
        return false;
    if (architectures.count == 0)
        return complain("there is no AMD GPU here to build for; name the architectures, as in "
                        "cu2hip build --arch=gfx942,gfx1100, or give --target=nvidia");
    vec_each (name, &architectures)
        buffer_format(&list, list.length ? ",%s" : "%s", *name);
    return setenv("CU2HIP_ARCH", buffer_text(&list).data, true) == 0;
}

/* Builds change their folder. */
static void make_absolute(Arena *arena, const char *name)
{
    const char *path = variable(name);

    if (path && is_regular_file(path))
        setenv(name, path_join(arena, path_resolve(arena, "."), path), true);
}

bool set_environment_for_amd(Arena *arena)
{
    Toolkit toolkit;
    Settings settings = {0};

    make_absolute(arena, "CU2HIP_MAP");
    make_absolute(arena, "CU2HIP_HIPCC");
    if (!read_translator_options(arena, &settings) || !settle_architectures(arena) ||
        !open_toolkit(arena, &toolkit))
        return false;
    if (strchr(toolkit.root, ':'))
        return complain("no search path can hold '%s'; set XDG_CACHE_HOME to a folder without a "
                        "colon",
                        toolkit.root);
    export_cuda_symbols(arena, &toolkit);
    if (!stand_before_linkers(arena, toolkit.root) || !redirect_fixed_paths(arena, &toolkit))
        return false;
    name_toolkit(arena, toolkit.root);
    return setenv("CU2HIP_TARGET", "amd", true) == 0;
}
