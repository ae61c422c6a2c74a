#include "commands/nvcc/toolkit.h"

#include "base/cache.h"
#include "base/files.h"
#include "base/paths.h"
#include "commands/nvcc/libraries.h"
#include "commands/nvcc/process.h"
#include "commands/nvcc/target.h"
#include "commands/nvcc/words.h"
#include "tables/templates.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>

/* Written last. It holds a stamp, the fields of Rocm, the files, and a hash of all that. */
static const char record_name[] = "cu2hip-toolkit.txt";

bool is_stand_in_toolkit(Arena *arena, const char *root)
{
    return is_regular_file(path_join(arena, root, record_name));
}

bool is_toolkit_include_folder(Arena *arena, const char *folder)
{
    const char *resolved = path_resolve(arena, folder);

    if (strcmp(path_base(resolved), "cccl") == 0)
        resolved = path_folder(arena, resolved);
    return is_regular_file(path_join(arena, resolved, "cuda_runtime_api.h")) &&
           is_regular_file(path_join(arena, resolved, "driver_types.h"));
}

const char *presented_version(Arena *arena)
{
    return format(arena, "%d.%d.%d", (int)config_value("CU2HIP_CUDA_VERSION_MAJOR"),
                  (int)config_value("CU2HIP_CUDA_VERSION_MINOR"),
                  (int)config_value("CU2HIP_CUDA_VERSION_BUILD"));
}

/* The name outlasts upgrades, because build folders remember it. */
static const char *toolkit_name(Arena *arena, const char *hipcc)
{
    const char *compiler = path_resolve(arena, hipcc), *rocm = variable("ROCM_PATH");
    bool is_elsewhere = rocm && !path_below(path_resolve(arena, rocm), compiler);
    const char *key =
        format(arena, "%s\n%s\n%s", driver_path(arena), compiler, is_elsewhere ? rocm : "");

    return format(arena, "toolkit-%08x", str_hash(str(key)));
}

static long long change_time(const char *path)
{
    struct stat status;

    return stat(path, &status) == 0 ? status.st_mtim.tv_sec * 1000000000LL + status.st_mtim.tv_nsec
                                    : 0;
}

/* Changes with cu2hip, with the HIP compiler, and when a library of ROCm's comes or goes. */
static const char *stamp_of(Arena *arena, const Toolkit *toolkit)
{
    return format(arena, "%s %lld %lld %lld", program_identity(arena), change_time(toolkit->hipcc),
                  change_time(toolkit->rocm.include_folder),
                  change_time(toolkit->rocm.library_folder));
}

static const char *record_of(Arena *arena, const Toolkit *toolkit, Str listing)
{
    const Rocm *rocm = &toolkit->rocm;
    const char *text = format(arena, "%s\n%s\n%s\n%s\n%s\n%s\n%.*s", stamp_of(arena, toolkit),
                              rocm->include_folder, rocm->library_folder, rocm->openmp_library,
                              rocm->builtins_library, rocm->linker_flag, STR_ARG(listing));

    return format(arena, "%s%08x", text, str_hash(str(text)));
}

static const char *take_line(Arena *arena, Str *rest)
{
    Str line;

    return str_split(rest, '\n', &line) ? str_copy(arena, line) : "";
}

static bool read_current_record(Arena *arena, Toolkit *toolkit)
{
    const char *path = path_join(arena, toolkit->root, record_name);
    Str record;

    if (!is_regular_file(path) || !read_file(arena, path, &record))
        return false;

    Str rest = record;

    take_line(arena, &rest);
    toolkit->rocm.include_folder = take_line(arena, &rest);
    toolkit->rocm.library_folder = take_line(arena, &rest);
    toolkit->rocm.openmp_library = take_line(arena, &rest);
    toolkit->rocm.builtins_library = take_line(arena, &rest);
    toolkit->rocm.linker_flag = take_line(arena, &rest);
    while (rest.length && !str_ends_with(rest, "\n"))
        rest.length--;
    return str_is(record, record_of(arena, toolkit, rest)) &&
           holds_contents(arena, toolkit->root, rest);
}

static bool write_text(Arena *arena, const char *folder, const char *name, const char *text)
{
    return write_file(path_join(arena, folder, name), str(text), default_file_mode());
}

/* With these links, the one -I that a build has for CUDA finds ROCm's headers too. */
static bool link_rocm_headers(Arena *arena, const Toolkit *toolkit)
{
    const char *from = toolkit->rocm.include_folder;
    DIR *folder = opendir(from);
    bool done = true;

    if (!folder)
        return complain("cannot read '%s': %s", from, strerror(errno));
    for (const struct dirent *entry; done && (entry = readdir(folder));)
        if (is_rocm_entry(entry->d_name))
            done = write_link(path_join(arena, toolkit->include_folder, entry->d_name),
                              path_join(arena, from, entry->d_name));
    closedir(folder);
    return done;
}

Strings installed_libraries(Arena *arena, const Rocm *rocm, const char *names, Strings *missing)
{
    Strings installed = {0}, wanted = split_like_shell(arena, names);

    vec_each (name, &wanted) {
        const char *path = format(arena, "%s/lib%s.so", rocm->library_folder, *name);

        add_words(arena, is_regular_file(path) ? &installed : missing, path);
    }
    return installed;
}

void warn_of_missing_twins(Arena *arena, const Toolkit *toolkit, const char *name)
{
    Strings missing = {0};

    installed_libraries(arena, &toolkit->rocm, find_linked_library(name)->twins, &missing);
    vec_each (path, &missing)
        fprintf(stderr, "cu2hip: warning: -l%s stands for '%s', which is not installed\n", name,
                *path);
}

/* NVML rests on libcu2hip, which a build has beside this program and an installation in lib/. */
static void add_own_runtime(Arena *arena, Buffer *script)
{
    static const char *const places[] = {"libcu2hip.a", "../lib/libcu2hip.a"};

    for (size_t i = 0; i < COUNT_OF(places); i++) {
        const char *path = path_join(arena, path_folder(arena, driver_path(arena)), places[i]);

        if (is_regular_file(path)) {
            buffer_format(script, "INPUT(\"%s\" -ldl -lpthread)\n", path_resolve(arena, path));
            return;
        }
    }
}

/* A library that ROCm lacks here gives a script that links nothing: builds name more than they
 * use, and the linker must not go on to find NVIDIA's. */
static const char *linker_script(Arena *arena, const Toolkit *toolkit, const Library *library)
{
    const Rocm *rocm = &toolkit->rocm;
    Buffer script = {.arena = arena};
    Strings missing = {0}, installed = installed_libraries(arena, rocm, library->twins, &missing);

    buffer_add_text(&script, "/* A linker script of cu2hip's, which stands in for NVIDIA's. */\n");
    if (symbols_archive(arena, toolkit, library))
        buffer_format(&script, "INPUT(\"%s\")\n", symbols_archive(arena, toolkit, library));
    vec_each (path, &installed)
        buffer_format(&script, "INPUT(\"%s\")\n", *path);
    if (installed.count) /* The forwarders of every library call the runtime. */
        buffer_format(&script, "INPUT(AS_NEEDED(\"%s/libamdhip64.so\"))\n", rocm->library_folder);
    if (strcmp(library->name, "nvml") == 0)
        add_own_runtime(arena, &script);
    if (strcmp(library->name, "runtime") != 0)
        return script.data;

    /* NVTX 3 is all in its headers, so builds name no library for it. */
    installed =
        installed_libraries(arena, rocm, find_linked_library("nvToolsExt")->twins, &missing);
    vec_each (path, &installed)
        buffer_format(&script, "INPUT(AS_NEEDED(\"%s\"))\n", *path);
    if (*rocm->builtins_library)
        buffer_format(&script, "INPUT(\"%s\")\n", rocm->builtins_library);
    return script.data;
}

const char *stand_in_library(Arena *arena, const Toolkit *toolkit, const char *name)
{
    bool is_static = strstr(name, "_static") || !*find_linked_library(name)->twins;

    return format(arena, "%s/lib%s.%s", toolkit->library_folder, name, is_static ? "a" : "so");
}

static bool write_linker_scripts(Arena *arena, const Toolkit *toolkit, const Library *library)
{
    const char *script = linker_script(arena, toolkit, library);
    Strings files = split_like_shell(arena, library->files);

    vec_each (file, &files)
        if (!write_file(stand_in_library(arena, toolkit, *file), str(script), default_file_mode()))
            return false;
    return true;
}

/* Meson asks it for its version, and must not get the answer of a toolkit further on in PATH. */
static const char device_linker[] =
    "#!/bin/sh\n"
    "case $1 in -V | --version) exec \"${0%/*}/nvcc\" --version ;; esac\n"
    "echo 'cu2hip: error: nvlink links no code for AMD GPUs; use nvcc -dlink' >&2\n"
    "exit 2\n";

static bool write_layout(Arena *arena, const char *root)
{
    const char *query = format(arena, "#!/bin/sh\necho %d\n", DEFAULT_CUDA_LEVEL / 10);
    mode_t executable = default_file_mode() | (default_file_mode() & 0444) >> 2;

    return write_link(path_join(arena, root, "bin/nvcc"), driver_path(arena)) &&
           write_file(path_join(arena, root, "bin/__nvcc_device_query"), str(query), executable) &&
           write_file(path_join(arena, root, "bin/nvlink"), str(device_linker), executable) &&
           write_link(path_join(arena, root, TOOLS_FOLDER "/cc1"), driver_path(arena)) &&
           write_link(path_join(arena, root, TOOLS_FOLDER "/cc1plus"), driver_path(arena)) &&
           write_link(path_join(arena, root, "lib"), "lib64") &&
           write_link(path_join(arena, root, "lib64/stubs"), ".") &&
           make_folders(path_join(arena, root, "nvvm/libdevice")) &&
           write_text(arena, root, "version.txt",
                      format(arena, "CUDA Version %s\n", presented_version(arena)));
}

static bool write_toolkit(Arena *arena, Toolkit *toolkit)
{
    bool done = locate_rocm(arena, toolkit->hipcc, &toolkit->rocm) &&
                write_layout(arena, toolkit->root) && link_rocm_headers(arena, toolkit) &&
                write_toolkit_headers(arena, toolkit->include_folder) &&
                write_toolkit_parts(arena, toolkit);

    for (size_t i = 0; done && i < libraries_count; i++)
        done = write_linker_scripts(arena, toolkit, &libraries[i]);
    return done &&
           write_text(arena, toolkit->root, record_name,
                      record_of(arena, toolkit, list_contents(arena, toolkit->root, record_name)));
}

bool open_toolkit(Arena *arena, Toolkit *toolkit)
{
    const char *hipcc = find_hipcc(arena), *cache = hipcc ? user_cache_folder(arena) : NULL;

    if (!cache)
        return false;

    /* Left to itself, hipcc hands the work to nvcc where it finds one. */
    setenv("HIP_PLATFORM", "amd", true);
    toolkit->hipcc = hipcc;
    toolkit->root = path_join(arena, cache, toolkit_name(arena, hipcc));
    toolkit->include_folder = path_join(arena, toolkit->root, "include");
    toolkit->library_folder = path_join(arena, toolkit->root, "lib64");
    return read_current_record(arena, toolkit) || write_toolkit(arena, toolkit);
}
