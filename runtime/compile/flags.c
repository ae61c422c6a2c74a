/* Portable flags: the caller writes nvcc's spelling, and each compiler gets its own. */
#include "compile/compile.h"
#include "compile/prelude.h"

#include <string.h>

#define FLUSH_DENORMALS "-fgpu-flush-denormals-to-zero"

typedef struct {
    const char *spellings[2]; /* without their leading dashes */
    bool takes_value;
    /* NULL where the flag changes nothing, or only permits what the compiler need not do. */
    const char *nvrtc;
    const char *hiprtc[3];
} Flag;

static const Flag flags[] = {
    {{"D", "define-macro="}, true, "-D", {"-D"}},
    {{"U", "undefine-macro="}, true, "-U", {"-U"}},
    {{"I", "include-path="}, true, "-I", {"-I"}},
    {{"std="}, true, "--std=", {"--std="}},
    {{"maxrregcount="}, true, "--maxrregcount=", {NULL}},
    {{"Xnvrtc="}, true, "", {NULL}},
    {{"Xhiprtc="}, true, NULL, {""}},
    {{"w", "disable-warnings"}, false, "-w", {"-w"}},
    {{"lineinfo", "generate-line-info"}, false, "-lineinfo", {"-gline-tables-only"}},
    {{"default-device", "device-as-default-execution-space"}, false, "-default-device", {NULL}},
    {{"restrict"}, false, "--restrict", {NULL}},
    {{"O2", "O3"}, false, NULL, {NULL}},
    {{"fmad=true"}, false, "--fmad=true", {NULL}},
    {{"fmad=false"}, false, "--fmad=false", {"-ffp-contract=off"}},
    {{"ftz=true"}, false, "--ftz=true", {FLUSH_DENORMALS}},
    {{"ftz=false"}, false, "--ftz=false", {"-fno-gpu-flush-denormals-to-zero"}},
    {{"prec-div=true"}, false, "--prec-div=true", {"-fhip-fp32-correctly-rounded-divide-sqrt"}},
    {{"prec-sqrt=true"}, false, "--prec-sqrt=true", {"-fhip-fp32-correctly-rounded-divide-sqrt"}},
    {{"prec-div=false"}, false, "--prec-div=false", {NULL}},
    {{"prec-sqrt=false"}, false, "--prec-sqrt=false", {NULL}},
    /* Not -ffast-math, which also assumes that there is no NaN and reorders sums. */
    {{"use_fast_math"},
     false,
     "--use_fast_math",
     {FLUSH_DENORMALS, "-fno-hip-fp32-correctly-rounded-divide-sqrt"}},
};

/* Gives what follows the flag's name in `word`, or NULL if it is another flag. */
static const char *match(const Flag *flag, const char *word)
{
    const char *name = word + strspn(word, "-");

    for (size_t i = 0; name != word && i < COUNT_OF(flag->spellings); i++) {
        const char *spelling = flag->spellings[i];

        if (spelling && (flag->takes_value ? starts_with(name, spelling) : !strcmp(name, spelling)))
            return name + strlen(spelling);
    }
    return NULL;
}

static void add_flag(Job *job, const Flag *flag, const char *value)
{
    if (job->compiler == &nvrtc_compiler) {
        if (flag->nvrtc)
            words_add(&job->flags, "%s%s", flag->nvrtc, value);
        return;
    }
    for (const char *const *spelling = flag->hiprtc; *spelling; spelling++)
        words_add(&job->flags, "%s%s", *spelling, value);
    job->default_device |= flag->nvrtc && !strcmp(flag->nvrtc, "-default-device");
}

static bool names_a_target(const char *word)
{
    return strstr(word, "-arch") || strstr(word, "-mcpu");
}

/* Moves `word` on if the value stands in the next one, as in "-D", "N=4". */
static cu2hip_status translate_flag(Job *job, const char *const **word)
{
    const char *given = **word;

    if (names_a_target(given) && !starts_with(given, "-D") && !starts_with(given, "-I"))
        return FAIL(CU2HIP_ERROR_INVALID_ARGUMENT, "give the target as `arch`, not as '%s'", given);
    for (const Flag *flag = flags; flag < flags + COUNT_OF(flags); flag++) {
        const char *value = match(flag, given);

        if (!value)
            continue;
        if (flag->takes_value && !*value && strlen(given) == strlen("-D") && (*word)[1])
            value = *++*word;
        if (flag->takes_value && !*value)
            return FAIL(CU2HIP_ERROR_INVALID_ARGUMENT, "the flag '%s' needs a value", given);
        add_flag(job, flag, value);
        return CU2HIP_OK;
    }
    return FAIL(
        CU2HIP_ERROR_INVALID_ARGUMENT,
        "the flag '%s' is not portable; -Xnvrtc=FLAG and -Xhiprtc=FLAG pass one to a single "
        "compiler",
        given);
}

cu2hip_status translate_flags(Job *job)
{
    for (const char *const *word = job->options.flags; word && *word; word++)
        TRY(translate_flag(job, &word));
    /* hipRTC 6 would take C++14. */
    if (!words_have_prefix(&job->flags, "--std="))
        words_add(&job->flags, "--std=c++17");
    for (const char *const *flag = nvcc_like_flags; job->compiler == &hiprtc_compiler && *flag;
         flag++)
        words_add(&job->flags, "%s", *flag);
    if (job->compiler->include_folder[0])
        words_add(&job->flags, "--include-path=%s", job->compiler->include_folder);
    return CU2HIP_OK;
}
