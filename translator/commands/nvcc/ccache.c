/* ccache finds an object by the preprocessed text, which we mark with the target. Its direct mode
 * skips the preprocessor, and is safe only once its compiler_check asks us; until then the mark
 * names a header that does not exist, which turns that mode off. */
#include "commands/nvcc/ccache.h"

#include "base/files.h"
#include "commands/nvcc/process.h"
#include "commands/nvcc/target.h"
#include "commands/nvcc/words.h"

static const char *const deciding_variables[] = {
    "CU2HIP_OPTIONS", "HIPCC_COMPILE_FLAGS_APPEND", "NVCC_PREPEND_FLAGS", "NVCC_APPEND_FLAGS",
    "NVCC_CCBIN",     "CU2HIP_DEVICE_FLAGS",
};

bool is_under_ccache(void)
{
    /* ccache hands this to every compiler that it runs. */
    return variable("UNCACHED_ERR_FD");
}

static const char *version_of(Arena *arena, const char *compiler)
{
    Strings command = {0};
    const char *said = "";

    add_words(arena, &command, compiler, "--version");
    if (compiler)
        ask_program(arena, &command, &said);
    return said;
}

const char *describe_target(Arena *arena, bool is_nvidia)
{
    const char *compiler = is_nvidia ? find_real_nvcc(arena) : look_for_hipcc(arena);
    Buffer text = {.arena = arena};
    Strings architectures = {0};

    if (is_nvidia ? !compiler : !choose_architectures(arena, &architectures))
        return NULL;
    buffer_format(&text, "cu2hip %s\ntarget %s\narchitectures %s\n", program_identity(arena),
                  is_nvidia ? "nvidia" : "amd", quote_words(arena, &architectures));
    for (size_t i = 0; i < COUNT_OF(deciding_variables); i++)
        if (variable(deciding_variables[i]))
            buffer_format(&text, "%s=%s\n", deciding_variables[i], variable(deciding_variables[i]));
    if (variable("CU2HIP_MAP")) {
        Str mappings;

        if (!read_file(arena, variable("CU2HIP_MAP"), &mappings))
            return NULL;
        buffer_format(&text, "mappings\n%s\n", mappings.data);
    }
    buffer_add_text(&text, version_of(arena, compiler));
    return text.data;
}

/* Empty if ccache cannot be asked. */
static const char *ccache_settings(Arena *arena)
{
    Strings command = {0};
    const char *said = "";

    add_words(arena, &command, "ccache", "--show-config");
    if (find_program(arena, "ccache"))
        ask_program(arena, &command, &said);
    return said;
}

static bool asks_for_identity(const char *settings)
{
    const char *check = variable("CCACHE_COMPILERCHECK");

    return strstr(check ? check : settings, "--cu2hip-identity");
}

bool check_ccache_settings(Arena *arena)
{
    const char *settings = ccache_settings(arena);
    bool skips_preprocessor = variable("CCACHE_DEPEND") || strstr(settings, "depend_mode = true");

    return !skips_preprocessor || asks_for_identity(settings) ||
           complain("in its depend mode, ccache would give one GPU's objects to another; set "
                    "CCACHE_COMPILERCHECK='%%compiler%% --cu2hip-identity'");
}

bool mark_preprocessed_text(Arena *arena, bool is_nvidia, const char *output)
{
    const char *target = describe_target(arena, is_nvidia);
    Buffer mark = {.arena = arena};

    if (!target)
        return false;
    buffer_format(&mark, "\n#pragma cu2hip target %08x\n", str_hash(str(target)));
    if (!asks_for_identity(ccache_settings(arena)))
        buffer_add_text(&mark, "# 1 \"/cu2hip/needs-ccache-compiler-check.h\" 1\n");
    return write_output(output, buffer_text(&mark), "a");
}

Str without_paths_below(Arena *arena, Str text, const char *folder)
{
    const char *quoted = format(arena, " \"%s/", folder);
    Buffer result = {.arena = arena};
    Str line;

    while (str_split(&text, '\n', &line)) {
        if (str_starts_with(line, "# ") && str_contains(line, quoted))
            line = str("# 1 \"<cu2hip>\"");
        buffer_add(&result, line);
        buffer_add_byte(&result, '\n');
    }
    return buffer_text(&result);
}
