/* NVRTC's options, as hipRTC's. */
#ifndef CU2HIP_API_RTC_OPTIONS_H
#define CU2HIP_API_RTC_OPTIONS_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct cu2hip_rtc_option {
    const char *nvrtc; /* Without its dashes. One that ends in '=' takes a value, there or as the
                          next option. */
    const char
        *hiprtc; /* Followed by the value; NULL if the option only tunes NVIDIA's compiler. */
} cu2hip_rtc_option;

/* The first row that matches counts. Without an architecture hipRTC compiles for the current
 * device. */
static const cu2hip_rtc_option cu2hip_rtc_options[] = {
    {"arch=gfx", "--offload-arch=gfx"},
    {"gpu-architecture=gfx", "--offload-arch=gfx"},
    {"arch=", NULL},
    {"gpu-architecture=", NULL},
    {"std=", "-std="},
    {"include-path=", "-I"},
    {"I=", "-I"},
    {"define-macro=", "-D"},
    {"D=", "-D"},
    {"undefine-macro=", "-U"},
    {"U=", "-U"},
    {"pre-include=", "-include"},
    {"include=", "-include"},
    {"default-device", "-DCU2HIP_DEFAULT_DEVICE"},
    {"device-as-default-execution-space", "-DCU2HIP_DEFAULT_DEVICE"},
    {"disable-warnings", "-w"},
    {"G", "-g"},
    {"device-debug", "-g"},
    {"dc", "-fgpu-rdc"},
    {"device-c", "-fgpu-rdc"},
    {"rdc=true", "-fgpu-rdc"},
    {"relocatable-device-code=true", "-fgpu-rdc"},
    {"dlto", "-fgpu-rdc"},
    {"dlink-time-opt", "-fgpu-rdc"},
    {"fmad=false", "-ffp-contract=off"},
    {"ftz=true", "-fgpu-flush-denormals-to-zero"},
    /* -ffast-math would also assume that there are no NaNs and infinities, which NVRTC does not. */
    {"use_fast_math", "-fgpu-flush-denormals-to-zero"},
    {"rdc=", NULL},
    {"relocatable-device-code=", NULL},
    {"fmad=", NULL},
    {"ftz=", NULL},
    {"prec-div=", NULL},
    {"prec-sqrt=", NULL},
    {"maxrregcount=", NULL},
    {"dopt=", NULL},
    {"Ofc=", NULL},
    {"Ofast-compile=", NULL},
    {"ptxas-options=", NULL},
    {"Xptxas=", NULL},
    {"split-compile=", NULL},
    {"diag-error=", NULL},
    {"diag-suppress=", NULL},
    {"diag-warn=", NULL},
    {"builtin-move-forward=", NULL},
    {"builtin-initializer-list=", NULL},
    {"dw", NULL},
    {"device-w", NULL},
    {"ewp", NULL},
    {"extensible-whole-program", NULL},
    {"extra-device-vectorization", NULL},
    {"lineinfo", NULL},
    {"generate-line-info", NULL},
    {"restrict", NULL},
    {"minimal", NULL},
    {"device-int128", NULL},
    {"expt-relaxed-constexpr", NULL},
    {"pch", NULL},
};

/* The value in an option that the row describes: "" if it takes none, NULL if it is another option.
 * `next` is the option after it, and becomes NULL if it was the value. */
static inline const char *cu2hip_rtc_value(const char *row, const char *option, const char **next)
{
    const size_t name_length = strcspn(row, "=");
    const char *wanted = row + name_length, *value = option + name_length;
    if (strncmp(row, option, name_length) != 0)
        return NULL;
    if (!*wanted)
        return *value ? NULL : "";
    if (*value ? *value != '=' && *value != ' ' : !*next)
        return NULL;
    value = *value ? value + 1 : *next;
    if (strncmp(value, wanted + 1, strlen(wanted + 1)) != 0)
        return NULL;
    if (value == *next)
        *next = NULL;
    return value + strlen(wanted + 1);
}

static inline char *cu2hip_rtc_joined(const char *first, const char *second)
{
    const size_t size = strlen(first) + strlen(second) + 1;
    char *joined = (char *)malloc(size);
    if (joined)
        snprintf(joined, size, "%s%s", first, second);
    return joined;
}

/* hipRTC's form of an option, to be freed: "" if it has none, NULL without memory. */
static inline char *cu2hip_rtc_translated(const char *option, const char **next)
{
    const size_t count = sizeof cu2hip_rtc_options / sizeof cu2hip_rtc_options[0];
    for (const cu2hip_rtc_option *row = cu2hip_rtc_options; row < cu2hip_rtc_options + count;
         row++) {
        const char *value = cu2hip_rtc_value(row->nvrtc, option + strspn(option, "-"), next);
        if (value)
            return row->hiprtc ? cu2hip_rtc_joined(row->hiprtc, value) : cu2hip_rtc_joined("", "");
    }
    return cu2hip_rtc_joined(option, "");
}

#endif
