/* Programs and libraries. The host compiler links, as under nvcc, and the stand-in toolkit's
 * linker scripts turn NVIDIA's libraries into ROCm's. */
#include "base/files.h"
#include "base/paths.h"
#include "commands/nvcc/build.h"
#include "commands/nvcc/libraries.h"
#include "commands/nvcc/words.h"

#include <unistd.h>

static void add_library(Build *build, const char *name, Strings *command)
{
    if (is_left_out(name))
        return;
    if (find_linked_library(name))
        warn_of_missing_twins(build->arena, &build->toolkit, name);
    add_words(build->arena, command, format(build->arena, "-l%s", name));
}

/* A path may name one of NVIDIA's libraries too. */
static void add_input(Build *build, const char *path, Strings *command)
{
    const char *name = library_in_path(build->arena, path);

    if (name && find_linked_library(name))
        add_library(build, name, command);
    else if (!name || !is_left_out(name))
        add_words(build->arena, command, path);
}

static bool mentions_openmp(const Request *request)
{
    return strings_contain(&request->host_flags, "-fopenmp") ||
           strings_contain(&request->libraries, "gomp");
}

static void add_run_path(Arena *arena, const char *folder, Strings *command)
{
    add_words(arena, command, "-Xlinker", "-rpath", "-Xlinker", folder);
}

/* Clang's library serves gcc's code too. It has to come first, or threads that it starts would ask
 * gcc's library for their numbers. */
static void add_openmp(Build *build, Strings *command)
{
    const char *library = build->toolkit.rocm.openmp_library;

    if (!*library || !mentions_openmp(&build->request))
        return;
    add_words(build->arena, command, library);
    add_run_path(build->arena, path_folder(build->arena, library), command);
}

/* Open MPI's header brings inline C++ classes that need libmpi_cxx. nvcc drops them where they are
 * unused, so programs link without it; clang keeps them, and then the linker has to drop them. */
static void drop_unused_mpi_classes(Build *build, Strings *command)
{
    const Strings *named = &build->request.libraries;

    if (strings_contain(named, "mpi") && !strings_contain(named, "mpi_cxx"))
        add_words(build->arena, command, "-Wl,--gc-sections");
}

static void add_runtime(Build *build, Strings *command)
{
    const char *choice = build->request.runtime_library ? build->request.runtime_library : "static";
    const Rocm *rocm = &build->toolkit.rocm;

    if (!word_matches(choice, "none"))
        add_words(build->arena, command, "-lcudadevrt",
                  word_matches(choice, "shared") ? "-lcudart" : "-lcudart_static", "-lrt",
                  "-lpthread", "-ldl");
    if (needs_run_path(rocm))
        add_run_path(build->arena, rocm->library_folder, command);
}

bool link_program(Build *build, const Strings *inputs, const char *output)
{
    Arena *arena = build->arena;
    const Request *request = &build->request;
    Strings command = {0};

    add_words(arena, &command, host_compiler(build, "g++"),
              format(arena, "-L%s", build->toolkit.library_folder));
    add_all_words(arena, &command, &request->host_flags);
    if (request->is_shared || request->is_partial_link)
        add_words(arena, &command, request->is_shared ? "-shared" : "-r");
    /* Before OpenMP's run path, which may be the system's and hold an older C library. */
    if (!request->is_partial_link && *build->toolkit.rocm.linker_flag)
        add_words(arena, &command, build->toolkit.rocm.linker_flag);
    add_words(arena, &command, "-Wl,--start-group");
    vec_each (path, inputs)
        add_input(build, *path, &command);
    if (!request->is_partial_link)
        add_openmp(build, &command);
    add_each_after(arena, &command, "-Xlinker", &request->linker_flags);
    vec_each (folder, &request->library_folders)
        add_words(arena, &command, format(arena, "-L%s", *folder));
    vec_each (name, &request->libraries)
        add_library(build, *name, &command);
    if (!request->is_partial_link) {
        add_runtime(build, &command);
        drop_unused_mpi_classes(build, &command);
    }
    add_words(arena, &command, "-Wl,--end-group", "-o", output);
    return run_step(build, &command, (Capture){0});
}

bool make_library(Build *build, const Strings *inputs, const char *output)
{
    const Request *request = &build->request;
    Strings command = {0};

    if (!request->is_dry_run && is_regular_file(output))
        unlink(output);
    add_words(build->arena, &command, request->archiver ? request->archiver : "ar");
    add_all_words(build->arena, &command, &request->archiver_flags);

    /* Appending keeps objects of the same name from different folders. */
    add_words(build->arena, &command, "-qcsD", output);
    add_all_words(build->arena, &command, inputs);
    return run_step(build, &command, (Capture){0});
}
