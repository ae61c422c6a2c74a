#include "commands/build/command.h"

#include "base/files.h"
#include "commands/build/environment.h"
#include "commands/nvcc/process.h"
#include "commands/nvcc/target.h"
#include "commands/nvcc/words.h"

#include <stdio.h>

static const char usage[] =
    "usage: cu2hip build [options] COMMAND...\n"
    "\n"
    "Runs a build so that it makes AMD code of its CUDA, as in:\n"
    "  cu2hip build make\n"
    "  cu2hip build cmake -B build && cu2hip build cmake --build build\n"
    "  cu2hip build pip install --no-build-isolation .\n"
    "For NVIDIA GPUs it just runs the command. It ends with the command's exit code.\n"
    "\n"
    "options (defaults in brackets):\n"
    "  --arch=GPU,...        such as gfx942,gfx1100 (CU2HIP_ARCH, PYTORCH_ROCM_ARCH, those "
    "present)\n"
    "  --target=amd|nvidia   (CU2HIP_TARGET, or else the GPU that is present decides)\n"
    "  --map=FILE            your own names and headers (CU2HIP_MAP)\n"
    "  --arms=auto|cuda|hip|keep, --warp=32|native, -Werror, -Wno-ID\n"
    "                        for the translator, after those of CU2HIP_OPTIONS";

static const struct {
    const char *option, *variable;
} variable_options[] = {
    {"--arch=", "CU2HIP_ARCH"},
    {"--target=", "CU2HIP_TARGET"},
    {"--map=", "CU2HIP_MAP"},
};

static bool take_option(Arena *arena, const char *word)
{
    const char *options = variable("CU2HIP_OPTIONS");

    for (size_t i = 0; i < COUNT_OF(variable_options); i++) {
        const char *option = variable_options[i].option;

        if (str_starts_with(str(word), option))
            return setenv(variable_options[i].variable, word + strlen(option), true) == 0;
    }
    if (!word_matches(word, "--arms=* --warp=* -W*"))
        return complain("unknown option '%s'; see cu2hip build --help. A folder to translate that "
                        "is called build is written ./build",
                        word);
    return setenv("CU2HIP_OPTIONS", format(arena, "%s %s", options ? options : "", word), true) ==
           0;
}

static int build_with(Arena *arena, char **words)
{
    Strings command = {0};
    bool is_nvidia;

    for (; *words && **words == '-' && strcmp(*words, "--") != 0; words++) {
        if (word_matches(*words, "--help -h"))
            return puts(usage) < 0 ? EXIT_TROUBLE : EXIT_SUCCESS;
        if (!take_option(arena, *words))
            return EXIT_TROUBLE;
    }
    words += *words && strcmp(*words, "--") == 0;
    add_word_array(arena, &command, (const char *const *)words);
    if (command.count == 0) {
        complain("name the command that builds, as in: cu2hip build make");
        return EXIT_TROUBLE;
    }
    if (!variable("CU2HIP_ARCH") && variable("PYTORCH_ROCM_ARCH"))
        setenv("CU2HIP_ARCH", variable("PYTORCH_ROCM_ARCH"), true);
    if (choose_vendor(arena, &is_nvidia) && (is_nvidia || set_environment_for_amd(arena)))
        become_program(arena, &command);
    return EXIT_TROUBLE;
}

int run_build(int argc, char **argv)
{
    Arena arena = {0};
    int code = build_with(&arena, argv + (argc > 0));

    arena_free(&arena);
    return code;
}
