#include "commands/nvcc/answers.h"

#include "commands/nvcc/flags.h"
#include "commands/nvcc/words.h"
#include "tables/templates.h"

#include <stdio.h>

static const char usage[] =
    "usage: cu2hip-nvcc [nvcc's options] FILE...\n"
    "\n"
    "Builds unmodified CUDA for AMD GPUs, as in: make NVCC=cu2hip-nvcc\n"
    "For NVIDIA GPUs it runs nvcc with the same arguments.\n"
    "\n"
    "Each variable may also be given as an option.\n"
    "  CU2HIP_TARGET   --cu2hip-target=    amd or nvidia; else the GPU that is present decides\n"
    "  CU2HIP_ARCH     --cu2hip-arch=      such as gfx90a,gfx1100; else those of the GPUs present\n"
    "  CU2HIP_HIPCC    --cu2hip-hipcc=     the HIP compiler; else ROCM_PATH's, PATH's, "
    "/opt/rocm's\n"
    "  CU2HIP_NVCC     --cu2hip-nvcc=      NVIDIA's compiler; else PATH's, CUDA_HOME's\n"
    "  CU2HIP_OPTIONS  --cu2hip-options=   for the translator: --warp=native, -Werror, -Wno-ID\n"
    "  CU2HIP_MAP      --cu2hip-map=       a file of your own names and headers\n"
    "  CU2HIP_DEVICE_FLAGS  --cu2hip-device-flags=   clang's flags, for device code alone\n"
    "\n"
    "  --cu2hip-identity   print what decides an object, for CCACHE_COMPILERCHECK\n"
    "\n"
    "nvcc's options, in an AMD build:\n";

static void print_help(Arena *arena)
{
    fputs(usage, stdout);
    for (const Flag *flag = nvcc_flags; flag < nvcc_flags + nvcc_flags_count; flag++) {
        const char *effect = flag->kind == FLAG_NO_EFFECT ? "accepted; changes no result"
                             : flag->kind == FLAG_REFUSED ? "refused"
                                                          : "honoured";

        if (flag->short_name)
            printf("  %-68s %s\n", format(arena, "--%s (-%s)", flag->long_name, flag->short_name),
                   effect);
    }
}

/* CMake and Makefiles know nvcc by its first line, and read the release from the last. */
static void print_version(Arena *arena)
{
    printf("nvcc: NVIDIA (R) Cuda compiler driver, as cu2hip stands in for it\n"
           "This is cu2hip-nvcc, which builds for AMD GPUs; it is no product of NVIDIA's\n"
           "Cuda compilation tools, release %d.%d, V%s\n",
           (int)config_value("CU2HIP_CUDA_VERSION_MAJOR"),
           (int)config_value("CU2HIP_CUDA_VERSION_MINOR"), presented_version(arena));
}

static void print_levels(const char *prefix)
{
    const int levels[] = {50, 52, 53, 60, 61, 62, 70, 72, 75, 80, 86, 87, 89, 90};

    for (size_t i = 0; i < COUNT_OF(levels); i++)
        printf("%s_%d\n", prefix, levels[i]);
}

bool answer_question(Arena *arena, const Request *request)
{
    if (request->wants_help)
        print_help(arena);
    else if (request->wants_version)
        print_version(arena);
    else if (request->wants_virtual_levels || request->wants_real_levels)
        print_levels(request->wants_virtual_levels ? "compute" : "sm");
    else
        return false;
    return true;
}

static const char *quoted_flag(Arena *arena, const char *flag, const char *folder)
{
    Strings words = {0};

    add_words(arena, &words, format(arena, "%s%s", flag, folder));
    return quote_words(arena, &words);
}

void show_environment(Build *build)
{
    const Toolkit *toolkit = &build->toolkit;

    fprintf(stderr, "#$ TOP=%s\n", toolkit->root);
    fprintf(stderr, "#$ NVVMIR_LIBRARY_DIR=%s/nvvm/libdevice\n", toolkit->root);
    fprintf(stderr, "#$ PATH=%s\n", variable("PATH") ? variable("PATH") : "");
    fprintf(stderr, "#$ INCLUDES=%s\n", quoted_flag(build->arena, "-I", toolkit->include_folder));
    fprintf(stderr, "#$ LIBRARIES=%s\n", quoted_flag(build->arena, "-L", toolkit->library_folder));
}

Strings macros_for_host_files(const Build *build)
{
    Arena *arena = build->arena;
    int major = (int)config_value("CU2HIP_CUDA_VERSION_MAJOR");
    int minor = (int)config_value("CU2HIP_CUDA_VERSION_MINOR");
    Strings macros = {0};

    add_words(
        arena, &macros, "__NVCC__", format(arena, "__CUDACC_VER_MAJOR__=%d", major),
        format(arena, "__CUDACC_VER_MINOR__=%d", minor),
        format(arena, "__CUDACC_VER_BUILD__=%d", (int)config_value("CU2HIP_CUDA_VERSION_BUILD")),
        format(arena, "__CUDA_API_VER_MAJOR__=%d", major),
        format(arena, "__CUDA_API_VER_MINOR__=%d", minor),
        format(arena, "__CUDA_ARCH_LIST__=%d", build->settings.cuda_level));
    return macros;
}
