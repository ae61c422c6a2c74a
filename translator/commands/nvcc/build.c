/* What the steps of a build share. */
#include "commands/nvcc/build.h"

#include "base/files.h"
#include "base/paths.h"
#include "commands/nvcc/target.h"
#include "commands/nvcc/words.h"

#include <stdio.h>

void show_command(Build *build, const Strings *command)
{
    if (build->request.is_verbose || build->request.is_dry_run)
        fprintf(stderr, "#$ %s\n", quote_words(build->arena, command));
}

bool run_step(Build *build, const Strings *command, Capture capture)
{
    show_command(build, command);
    return build->request.is_dry_run || run_program(build->arena, command, capture) == 0;
}

const char *new_scratch_file(Build *build, const char *suffix)
{
    return scratch_path(build->arena, format(build->arena, "%d%s", build->scratch_files++, suffix));
}

bool start_hip_command(Build *build, Strings *command)
{
    Arena *arena = build->arena;

    if (build->architectures.count == 0 && !choose_architectures(arena, &build->architectures))
        return false;
    if (build->architectures.count == 0)
        return complain("there is no AMD GPU here to build for; name the architectures, as in "
                        "CU2HIP_ARCH=gfx90a,gfx1100, or set CU2HIP_TARGET=nvidia");
    add_words(arena, command, build->toolkit.hipcc);
    vec_each (name, &build->architectures)
        add_words(arena, command, format(arena, "--offload-arch=%s", *name));
    return true;
}

/* hipcc quotes its words for a shell, but for the one after -o. */
void add_output_flag(Arena *arena, Strings *command, const char *output)
{
    add_words(arena, command, format(arena, "--output=%s", output));
}

const char *host_compiler(const Build *build, const char *usual)
{
    const char *named = build->request.host_compiler;

    if (!named)
        return usual;
    return is_folder(named) ? path_join(build->arena, named, usual) : named;
}

void add_preprocessor_flags(Build *build, const Strings *definitions, Strings *command)
{
    Arena *arena = build->arena;
    const Request *request = &build->request;

    add_words(arena, command, format(arena, "-DCU2HIP_CUDA_LEVEL=%d", build->settings.cuda_level),
              format(arena, "-DCU2HIP_NATIVE_WARP=%d", build->settings.native_warp));
    vec_each (definition, definitions)
        add_words(arena, command, format(arena, "-D%s", *definition));
    add_each_after(arena, command, "-U", &request->undefinitions);
    add_each_after(arena, command, "-I", &request->include_folders);
    add_each_after(arena, command, "-isystem", &request->system_folders);

    /* ROCm's own paths, unlike the toolkit's links to them, are the same for every user. */
    if (strcmp(build->toolkit.rocm.include_folder, "/usr/include") != 0)
        add_words(arena, command, "-isystem", build->toolkit.rocm.include_folder);
    add_words(arena, command, "-isystem", build->toolkit.include_folder,
              format(arena, "-ffile-prefix-map=%s=/cu2hip", build->toolkit.root));
    add_each_after(arena, command, "-include", &request->pre_includes);
}

const char *name_after(const Build *build, const char *source, const char *extension)
{
    const char *name = path_base(source), *folder = build->request.output_folder;
    int stem = (int)(strlen(name) - strlen(path_extension(name)));

    return path_join(build->arena, folder ? folder : "",
                     format(build->arena, "%.*s%s", stem, name, extension));
}
