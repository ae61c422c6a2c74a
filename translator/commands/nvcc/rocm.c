#include "commands/nvcc/rocm.h"

#include "base/files.h"
#include "base/paths.h"
#include "commands/nvcc/process.h"
#include "commands/nvcc/words.h"

static const char runtime_header[] = "hip/hip_runtime.h", runtime_library[] = "libamdhip64.so";

bool is_rocm_entry(const char *name)
{
    return word_matches(name, "hip* roc* rccl* thrust* hsa* amd* miopen*");
}

/* The folders that a word of a compiler's or linker's command may name. */
static void add_folders_in(Arena *arena, Strings *folders, const char *word)
{
    if (word_matches(word, "-L/* -I/*"))
        add_words(arena, folders, word + 2);
    else if (word_matches(path_base(word), runtime_library))
        add_words(arena, folders, path_folder(arena, word));
    else if (word_matches(word, "/*"))
        add_words(arena, folders, word);
}

/* Resolves the folder but not the file, which is often a link. Empty if no folder holds it. */
static const char *folder_holding(Arena *arena, const Strings *folders, const char *name)
{
    vec_each (folder, folders)
        if (is_regular_file(path_join(arena, *folder, name)))
            return path_resolve(arena, *folder);
    return "";
}

static void read_steps(Arena *arena, const char *steps, Strings *folders, Rocm *rocm)
{
    Strings words = split_option_file(arena, steps);
    Buffer flags = {.arena = arena};

    rocm->builtins_library = "";
    vec_each (word, &words) {
        add_folders_in(arena, folders, *word);
        if (word_matches(path_base(*word), "libclang_rt.builtins*") && is_regular_file(*word))
            rocm->builtins_library = *word;
        if (word_matches(*word, "--allow-shlib-undefined"))
            buffer_format(&flags, ",%s", *word);
        /* A runtime that was unpacked with a C library of its own. */
        if (word_matches(*word, "--dynamic-linker=*"))
            buffer_format(&flags, ",%s,--disable-new-dtags,-rpath=%s", *word,
                          path_folder(arena, strchr(*word, '=') + 1));
    }
    rocm->linker_flag = flags.length ? format(arena, "-Wl%s", buffer_text(&flags).data) : "";
}

bool locate_rocm(Arena *arena, const char *hipcc, Rocm *rocm)
{
    Strings command = {0}, folders = {0};
    const char *steps, *programs = path_folder(arena, path_resolve(arena, hipcc));

    add_words(arena, &command, hipcc, "-###", "--offload-arch=gfx90a", "-fopenmp",
              "--rtlib=compiler-rt", "-x", "hip", "/dev/null");
    if (!ask_program(arena, &command, &steps))
        return complain("'%s' does not work as a HIP compiler; it says:\n%s", hipcc, steps);
    read_steps(arena, steps, &folders, rocm);
    add_words(arena, &folders, path_join(arena, programs, "../include"),
              path_join(arena, programs, "../lib"), path_join(arena, programs, "../lib64"));

    const char *openmp = folder_holding(arena, &folders, "libomp.so");

    rocm->openmp_library = *openmp ? path_join(arena, openmp, "libomp.so") : "";
    rocm->include_folder = folder_holding(arena, &folders, runtime_header);
    rocm->library_folder = folder_holding(arena, &folders, runtime_library);
    if (*rocm->include_folder && *rocm->library_folder)
        return true;
    return complain("'%s' finds no %s; install HIP's development files, or set ROCM_PATH", hipcc,
                    *rocm->include_folder ? runtime_library : runtime_header);
}

bool needs_run_path(const Rocm *rocm)
{
    return !word_matches(rocm->library_folder, "/usr/lib* /lib*");
}
