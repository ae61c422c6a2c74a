#include "commands/nvcc/target.h"

#include "base/files.h"
#include "base/paths.h"
#include "cu2hip.h"
#include "commands/common/options.h"
#include "commands/nvcc/process.h"
#include "commands/nvcc/toolkit.h"
#include "commands/nvcc/words.h"
#include "survey/own_ports.h"
#include "tables/mappings.h"

#include <link.h>
#include <sys/auxv.h>

static const struct {
    const char *flag, *variable;
} own_flags[] = {
    {"--cu2hip-target=", "CU2HIP_TARGET"},
    {"--cu2hip-arch=", "CU2HIP_ARCH"},
    {"--cu2hip-hipcc=", "CU2HIP_HIPCC"},
    {"--cu2hip-nvcc=", "CU2HIP_NVCC"},
    {"--cu2hip-options=", "CU2HIP_OPTIONS"},
    {"--cu2hip-map=", "CU2HIP_MAP"},
    {"--cu2hip-device-flags=", "CU2HIP_DEVICE_FLAGS"},
};

static bool take_own_flag(const char *word)
{
    for (size_t i = 0; i < COUNT_OF(own_flags); i++)
        if (str_starts_with(str(word), own_flags[i].flag))
            return setenv(own_flags[i].variable, word + strlen(own_flags[i].flag), true) == 0;
    return complain("unknown option '%s'; --help lists cu2hip's own", word);
}

bool take_own_flags(Arena *arena, Strings *words)
{
    Strings rest = {0};

    vec_each (word, words) {
        if (!word_matches(*word, "--cu2hip-*"))
            add_words(arena, &rest, *word);
        else if (!take_own_flag(*word))
            return false;
    }
    *words = rest;
    return true;
}

/* Host files that were given the stand-in toolkit's headers link only with AMD code. */
static bool was_started_from_toolkit(Arena *arena)
{
    const char *path = (const char *)getauxval(AT_EXECFN);

    return path && is_stand_in_toolkit(arena, path_join(arena, path_folder(arena, path), ".."));
}

bool choose_vendor(Arena *arena, bool *is_nvidia)
{
    const char *named = variable("CU2HIP_TARGET"), *architectures = variable("CU2HIP_ARCH");
    bool is_open = !named || strcmp(named, "auto") == 0;
    cu2hip_vendor vendor = CU2HIP_VENDOR_AMD;

    /* Starting a driver takes longer than many a compilation, so devices are the last resort. */
    bool is_implied = is_open && ((architectures && strstr(architectures, "gfx")) ||
                                  was_started_from_toolkit(arena));

    if (!is_implied && cu2hip_get_target(&vendor) != CU2HIP_OK)
        return complain("%s", cu2hip_last_error());
    *is_nvidia = vendor == CU2HIP_VENDOR_NVIDIA;
    return true;
}

static void add_present_architectures(Arena *arena, Strings *architectures)
{
    cu2hip_vendor vendor;
    char name[CU2HIP_TEXT_SIZE];
    int count;

    if (cu2hip_get_backend(&vendor) != CU2HIP_OK || vendor != CU2HIP_VENDOR_AMD ||
        cu2hip_device_count(&count) != CU2HIP_OK)
        return;
    for (int device = 0; device < count; device++)
        if (cu2hip_device_text(device, CU2HIP_DEVICE_ARCH, name, sizeof name) == CU2HIP_OK)
            strings_add_once(arena, architectures, name);
}

bool choose_architectures(Arena *arena, Strings *architectures)
{
    const char *named = variable("CU2HIP_ARCH"), *separators = ",; \t";
    char *list = str_copy(arena, str(named ? named : "native")), *rest;

    for (char *name = strtok_r(list, separators, &rest); name;
         name = strtok_r(NULL, separators, &rest)) {
        if (word_matches(name, "native"))
            add_present_architectures(arena, architectures);
        else if (word_matches(name, "gfx*"))
            strings_add_once(arena, architectures, name);
        else
            return complain("CU2HIP_ARCH lists AMD architectures, such as gfx90a,gfx1100, and "
                            "'%s' is none; for NVIDIA, set CU2HIP_TARGET=nvidia and use -arch",
                            name);
    }
    strings_sort(architectures);
    return true;
}

static bool read_translator_option(const char *word, Settings *settings)
{
    if (word_matches(word, "-Werror -Wno-error"))
        settings->warnings_are_errors = word_matches(word, "-Werror");
    else if (word_matches(word, "-Wno-*"))
        silence_diagnostic(settings, word + strlen("-Wno-"));
    else if (word_matches(word, "--warp=32 --warp=native"))
        settings->native_warp = word_matches(word, "--warp=native");
    else if (word_matches(word, "--arms=*"))
        return choose_arms(settings, word + strlen("--arms="));
    else
        return complain(
            "CU2HIP_OPTIONS takes --warp=, --arms=, -Werror, -Wno-error and -Wno-ID for "
            "a diagnostic's ID, and not '%s'",
            word);
    return true;
}

bool read_translator_options(Arena *arena, Settings *settings)
{
    const char *text = variable("CU2HIP_OPTIONS"), *separators = ", \t";
    char *list = str_copy(arena, str(text ? text : "")), *rest;

    for (char *word = strtok_r(list, separators, &rest); word;
         word = strtok_r(NULL, separators, &rest))
        if (!read_translator_option(word, settings))
            return false;
    return !variable("CU2HIP_MAP") || load_mappings(variable("CU2HIP_MAP"));
}

/* A link to this program, or to a compiler cache that would find this program, is no nvcc. */
static bool is_real_nvcc(Arena *arena, const char *path)
{
    if (!is_executable(path))
        return false;

    const char *resolved = path_resolve(arena, path);

    return !word_matches(path_base(resolved), "cu2hip* ccache sccache") &&
           strcmp(resolved, path_resolve(arena, "/proc/self/exe")) != 0;
}

static const char *named_program(Arena *arena, const char *name)
{
    const char *path = find_program(arena, variable(name));

    if (!path)
        complain("%s names '%s', which is no program", name, variable(name));
    return path;
}

static void add_programs_below(Arena *arena, Strings *paths, const char *root, const char *name)
{
    if (root)
        add_words(arena, paths, format(arena, "%s/bin/%s", root, name));
}

const char *find_real_nvcc(Arena *arena)
{
    Str rest = str(variable("PATH") ? variable("PATH") : ""), folder;
    Strings paths = {0};

    if (variable("CU2HIP_NVCC")) {
        add_words(arena, &paths, named_program(arena, "CU2HIP_NVCC"));
    } else {
        while (str_split(&rest, ':', &folder))
            add_words(arena, &paths, path_join(arena, str_copy(arena, folder), "nvcc"));
        add_programs_below(arena, &paths, variable("CUDA_HOME"), "nvcc");
        add_programs_below(arena, &paths, variable("CUDA_PATH"), "nvcc");
        add_programs_below(arena, &paths, "/usr/local/cuda", "nvcc");
    }
    vec_each (path, &paths)
        if (is_real_nvcc(arena, *path))
            return *path;
    complain("the target is NVIDIA, but there is no nvcc; put it on PATH or name it in "
             "CU2HIP_NVCC, or set CU2HIP_ARCH to build for AMD");
    return NULL;
}

const char *look_for_hipcc(Arena *arena)
{
    Strings paths = {0};

    if (variable("CU2HIP_HIPCC"))
        return find_program(arena, variable("CU2HIP_HIPCC"));
    add_programs_below(arena, &paths, variable("HIP_PATH"), "hipcc");
    add_programs_below(arena, &paths, variable("ROCM_PATH"), "hipcc");
    add_programs_below(arena, &paths, variable("ROCM_HOME"), "hipcc");
    add_words(arena, &paths, find_program(arena, "hipcc"));
    add_programs_below(arena, &paths, "/opt/rocm", "hipcc");
    vec_each (path, &paths)
        if (is_executable(*path))
            return *path;
    return NULL;
}

const char *find_hipcc(Arena *arena)
{
    if (variable("CU2HIP_HIPCC"))
        return named_program(arena, "CU2HIP_HIPCC");

    const char *path = look_for_hipcc(arena);

    if (!path)
        complain("there is no hipcc below ROCM_PATH, on PATH or in /opt/rocm; install ROCm, or "
                 "name its compiler in CU2HIP_HIPCC, or set CU2HIP_TARGET=nvidia");
    return path;
}

/* Compiler caches go by the name of the file that a link leads to. */
const char *driver_path(Arena *arena)
{
    const char *self = path_resolve(arena, "/proc/self/exe");
    const char *twin = path_join(arena, path_folder(arena, self), "cu2hip-nvcc");

    return is_executable(twin) ? path_resolve(arena, twin) : self;
}

static size_t padded(size_t size)
{
    return (size + 3) & ~(size_t)3;
}

static void add_build_id(Buffer *text, const char *notes, size_t size)
{
    for (const char *at = notes; at < notes + size;) {
        const ElfW(Nhdr) *note = (const void *)at;
        const char *bytes = at + sizeof *note + padded(note->n_namesz);

        for (size_t i = 0; note->n_type == NT_GNU_BUILD_ID && i < note->n_descsz; i++)
            buffer_format(text, "%02x", (unsigned char)bytes[i]);
        at = bytes + padded(note->n_descsz);
    }
}

/* The first object that the loader lists is the program. */
static int read_program_notes(struct dl_phdr_info *program, size_t size, void *text)
{
    (void)size;
    for (size_t i = 0; i < program->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &program->dlpi_phdr[i];

        if (segment->p_type == PT_NOTE)
            add_build_id(text, (const char *)(program->dlpi_addr + segment->p_vaddr),
                         segment->p_memsz);
    }
    return 1;
}

const char *program_identity(Arena *arena)
{
    Buffer text = {.arena = arena};

    dl_iterate_phdr(read_program_notes, &text);
    return buffer_text(&text).data;
}
