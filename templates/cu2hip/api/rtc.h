/* NVRTC over hipRTC. The source is not translated: a prelude gives it warps of 32 lanes and
 * NVIDIA's macros. What the program takes for PTX is an AMD code object, which cuModuleLoadData
 * loads. */
#ifndef CU2HIP_API_RTC_H
#define CU2HIP_API_RTC_H

#include "../config.h"
#include "common.h"
#include "rtc_options.h"
#include "rtc_texts.h"

#include <hip/hiprtc.h>

#define CU2HIP_RTC_QUOTE(text) #text
#define CU2HIP_RTC_PASS(setting) "#define " #setting " " CU2HIP_RTC_QUOTE(setting) "\n"

enum { CU2HIP_RTC_HEADER_COUNT = sizeof cu2hip_rtc_headers / sizeof cu2hip_rtc_headers[0] };

/* Appends our headers to the program's, but for those whose names it has taken. Gives the new
 * count. */
static inline int cu2hip_rtc_add_headers(const char **texts, const char **names, int given)
{
    int count = given;
    for (int ours = 0; ours < CU2HIP_RTC_HEADER_COUNT; ours++) {
        int index = 0;
        while (index < given && strcmp(names[index], cu2hip_rtc_headers[ours].name) != 0)
            index++;
        if (index == given) {
            texts[count] = cu2hip_rtc_headers[ours].text;
            names[count++] = cu2hip_rtc_headers[ours].name;
        }
    }
    return count;
}

static inline hiprtcResult cu2hiprtcCreateProgram(hiprtcProgram *program, const char *source,
                                                  const char *name, int header_count,
                                                  const char *const *header_texts,
                                                  const char *const *header_names)
{
    static const char opening[] =
        CU2HIP_RTC_PASS(CU2HIP_CUDA_LEVEL) CU2HIP_RTC_PASS(CU2HIP_CUDA_VERSION)
            CU2HIP_RTC_PASS(CU2HIP_NATIVE_WARP) "#include <cu2hip_prelude.h>\n#line 1\n";
    if (!source || header_count < 0 || (header_count && (!header_texts || !header_names)))
        return HIPRTC_ERROR_INVALID_INPUT;
    const size_t room = (size_t)header_count + CU2HIP_RTC_HEADER_COUNT;
    const char **texts = (const char **)calloc(room, sizeof *texts),
               **names = (const char **)calloc(room, sizeof *names);
    char *whole = cu2hip_rtc_joined(opening, source);
    hiprtcResult result = HIPRTC_ERROR_OUT_OF_MEMORY;
    if (texts && names && whole) {
        for (int index = 0; index < header_count; index++) {
            texts[index] =
                *header_texts[index] ? header_texts[index] : "\n"; /* hipRTC refuses "". */
            names[index] = header_names[index];
        }
        result = hiprtcCreateProgram(
            program, whole, name, cu2hip_rtc_add_headers(texts, names, header_count), texts, names);
    }
    free(whole);
    free(names);
    free(texts);
    return result;
}

/* Fills `translated`, and gives how many it filled, or -1 without memory. */
static inline int cu2hip_rtc_translate_all(char **translated, int count, const char *const *options)
{
    int filled = 0;
    for (int index = 0; index < count; index++) {
        const char *const following = index + 1 < count ? options[index + 1] : NULL;
        const char *next = following;
        char *option = cu2hip_rtc_translated(options[index], &next);
        if (!option)
            return -1;
        index += next != following;
        if (*option)
            translated[filled++] = option;
        else
            free(option);
    }
    return filled;
}

static inline hiprtcResult cu2hiprtcCompileProgram(hiprtcProgram program, int count,
                                                   const char *const *options)
{
    if (count < 0 || (count && !options))
        return HIPRTC_ERROR_INVALID_INPUT;
    /* What NVRTC does by default, and hipRTC does not. A later option wins. */
    char defaults[][64] = {"-std=c++17", CU2HIP_RTC_FLAGS};
    const int first = (int)(sizeof defaults / sizeof defaults[0]);
    char **translated = (char **)calloc((size_t)count + (size_t)first, sizeof *translated);
    const int filled =
        translated ? cu2hip_rtc_translate_all(translated + first, count, options) : -1;
    hiprtcResult result = HIPRTC_ERROR_OUT_OF_MEMORY;
    if (filled >= 0) {
        for (int index = 0; index < first; index++)
            translated[index] = defaults[index];
        result = hiprtcCompileProgram(program, first + filled, (const char **)(void *)translated);
    }
    for (int index = 0; translated && index < count; index++)
        free(translated[first + index]);
    free(translated);
    return result;
}

/* NVRTC's size counts the final NUL, and hipRTC's does not. */
static inline hiprtcResult cu2hiprtcGetProgramLogSize(hiprtcProgram program, size_t *size)
{
    const hiprtcResult result = hiprtcGetProgramLogSize(program, size);
    if (result == HIPRTC_SUCCESS)
        *size += 1;
    return result;
}

static inline hiprtcResult cu2hiprtcGetProgramLog(hiprtcProgram program, char *log)
{
    size_t size = 0;
    const hiprtcResult result =
        log ? hiprtcGetProgramLogSize(program, &size) : HIPRTC_ERROR_INVALID_INPUT;
    if (result != HIPRTC_SUCCESS)
        return result;
    log[size] = '\0';
    return size ? hiprtcGetProgramLog(program, log) : HIPRTC_SUCCESS;
}

/* Relocatable code is bitcode, and then there is no code object. */
static inline hiprtcResult cu2hiprtcGetPTXSize(hiprtcProgram program, size_t *size)
{
    const hiprtcResult result = hiprtcGetCodeSize(program, size);
    return result == HIPRTC_SUCCESS && !*size ? hiprtcGetBitcodeSize(program, size) : result;
}

static inline hiprtcResult cu2hiprtcGetPTX(hiprtcProgram program, char *code)
{
    size_t size = 0;
    const hiprtcResult result = hiprtcGetCodeSize(program, &size);
    if (result != HIPRTC_SUCCESS)
        return result;
    return size ? hiprtcGetCode(program, code) : hiprtcGetBitcode(program, code);
}

static inline hiprtcResult cu2hiprtcVersion(int *major_number, int *minor_number)
{
    if (!major_number || !minor_number)
        return HIPRTC_ERROR_INVALID_INPUT;
    *major_number = CU2HIP_CUDA_VERSION_MAJOR;
    *minor_number = CU2HIP_CUDA_VERSION_MINOR;
    return HIPRTC_SUCCESS;
}

static inline hiprtcResult cu2hiprtcGetNumSupportedArchs(int *count)
{
    *count = 1;
    return HIPRTC_SUCCESS;
}

static inline hiprtcResult cu2hiprtcGetSupportedArchs(int *architectures)
{
    architectures[0] = CU2HIP_CUDA_LEVEL / 10;
    return HIPRTC_SUCCESS;
}

#endif
