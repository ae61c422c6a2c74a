/* NVRTC. The translator compiles the source where it is installed. Otherwise hipRTC does, after a
 * prelude that gives it warps of 32 lanes and NVIDIA's macros. What the program takes for PTX is an
 * AMD code object, which cuModuleLoadData loads. */
#ifndef CU2HIP_API_RTC_H
#define CU2HIP_API_RTC_H

#include "../config.h"
#include "common.h"
#include "rtc_options.h"
#include "rtc_texts.h"
#include "rtc_translator.h"

#include <hip/hiprtc.h>

#define CU2HIP_RTC_QUOTE(text) #text
#define CU2HIP_RTC_PASS(setting) "#define " #setting " " CU2HIP_RTC_QUOTE(setting) "\n"

/* The stand-in toolkit says what the program was built with. */
#if __has_include(<cu2hip/installation.h>)
#include <cu2hip/installation.h>
#else
#define CU2HIP_INSTALLED_TRANSLATOR NULL
#define CU2HIP_INSTALLED_HIPCC ""
#endif

/* What an nvrtcProgram points at. */
typedef struct cu2hip_rtc_program {
    hiprtcProgram plain;
    cu2hip_rtc_text request;
    cu2hip_rtc_answer answer;
} cu2hip_rtc_program;

static inline cu2hip_rtc_program *cu2hip_rtc_own(hiprtcProgram program)
{
    return (cu2hip_rtc_program *)(void *)program;
}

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

static inline hiprtcResult cu2hip_rtc_create_plain(hiprtcProgram *program, const char *source,
                                                   const char *name, int header_count,
                                                   const char *const *header_texts,
                                                   const char *const *header_names)
{
    static const char opening[] =
        CU2HIP_RTC_PASS(CU2HIP_CUDA_LEVEL) CU2HIP_RTC_PASS(CU2HIP_CUDA_VERSION)
            CU2HIP_RTC_PASS(CU2HIP_NATIVE_WARP) "#include <cu2hip_prelude.h>\n#line 1\n";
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

static inline hiprtcResult cu2hiprtcCreateProgram(hiprtcProgram *program, const char *source,
                                                  const char *name, int header_count,
                                                  const char *const *header_texts,
                                                  const char *const *header_names)
{
    if (!program || !source || header_count < 0 ||
        (header_count && (!header_texts || !header_names)))
        return HIPRTC_ERROR_INVALID_INPUT;
    cu2hip_rtc_program *own = (cu2hip_rtc_program *)calloc(1, sizeof *own);
    const hiprtcResult result =
        own ? cu2hip_rtc_create_plain(&own->plain, source, name, header_count, header_texts,
                                      header_names)
            : HIPRTC_ERROR_OUT_OF_MEMORY;
    if (result != HIPRTC_SUCCESS) {
        free(own);
        return result;
    }
    cu2hip_rtc_add_field(&own->request, CU2HIP_RTC_SOURCE, source);
    cu2hip_rtc_add_field(&own->request, CU2HIP_RTC_SOURCE_NAME, name ? name : "default_program");
    for (int index = 0; index < header_count; index++) {
        cu2hip_rtc_add_field(&own->request, CU2HIP_RTC_HEADER_NAME, header_names[index]);
        cu2hip_rtc_add_field(&own->request, CU2HIP_RTC_HEADER_TEXT, header_texts[index]);
    }
    *program = (hiprtcProgram)(void *)own;
    return HIPRTC_SUCCESS;
}

static inline hiprtcResult cu2hiprtcDestroyProgram(hiprtcProgram *program)
{
    cu2hip_rtc_program *own = program ? cu2hip_rtc_own(*program) : NULL;
    if (!own)
        return HIPRTC_ERROR_INVALID_PROGRAM;
    const hiprtcResult result = hiprtcDestroyProgram(&own->plain);
    cu2hip_rtc_clear(&own->answer);
    free(own->request.data);
    free(own);
    *program = NULL;
    return result;
}

static inline hiprtcResult cu2hiprtcAddNameExpression(hiprtcProgram program, const char *expression)
{
    cu2hip_rtc_program *own = cu2hip_rtc_own(program);
    const hiprtcResult result =
        own ? hiprtcAddNameExpression(own->plain, expression) : HIPRTC_ERROR_INVALID_PROGRAM;
    if (result == HIPRTC_SUCCESS)
        cu2hip_rtc_add_field(&own->request, CU2HIP_RTC_EXPRESSION, expression);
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

static inline int cu2hip_rtc_has_flag(char *const *flags, int count, const char *start)
{
    for (int index = 0; index < count; index++)
        if (strncmp(flags[index], start, strlen(start)) == 0)
            return 1;
    return 0;
}

static inline void cu2hip_rtc_add_target(cu2hip_rtc_text *request, char *const *flags, int count)
{
    hipDeviceProp_t properties;
    char flag[sizeof properties.gcnArchName + 32];
    int device;
    snprintf(flag, sizeof flag, "-arch=sm_%d", CU2HIP_CUDA_LEVEL / 10);
    cu2hip_rtc_add_field(request, CU2HIP_RTC_NVCC_FLAG, flag);
    cu2hip_rtc_add_field(request, CU2HIP_RTC_USUAL_HIPCC, CU2HIP_INSTALLED_HIPCC);
    if (CU2HIP_NATIVE_WARP)
        cu2hip_rtc_add_field(request, CU2HIP_RTC_NVCC_FLAG, "--cu2hip-options=--warp=native");
    if (cu2hip_rtc_has_flag(flags, count, "--offload-arch=") ||
        hipGetDevice(&device) != hipSuccess ||
        hipGetDeviceProperties(&properties, device) != hipSuccess)
        return;
    snprintf(flag, sizeof flag, "--offload-arch=%s", properties.gcnArchName);
    cu2hip_rtc_add_field(request, CU2HIP_RTC_FLAG, flag);
}

static inline void cu2hip_rtc_try_translator(cu2hip_rtc_program *own, char *const *flags, int count)
{
    const size_t lasting_size = own->request.size;
    char path[4096];
    if (cu2hip_rtc_has_flag(flags, count, "-fgpu-rdc")) {
        own->answer.outcome = CU2HIP_RTC_UNAVAILABLE;
        cu2hip_rtc_say(&own->answer.log,
                       "cu2hip: note: the translator makes no relocatable code\n");
        return;
    }
    const int is_found = cu2hip_rtc_find_translator(CU2HIP_INSTALLED_TRANSLATOR, path, sizeof path);
    for (int index = 0; index < count; index++)
        cu2hip_rtc_add_field(&own->request, CU2HIP_RTC_FLAG, flags[index]);
    cu2hip_rtc_add_target(&own->request, flags, count);
    cu2hip_rtc_ask(is_found ? path : NULL, &own->request, &own->answer);
    own->request.size = lasting_size;
}

static inline hiprtcResult cu2hip_rtc_compile(cu2hip_rtc_program *own, char **flags, int count)
{
    size_t size = 0;
    cu2hip_rtc_clear(&own->answer);
    if (!cu2hip_rtc_is_turned_off())
        cu2hip_rtc_try_translator(own, flags, count);
    if (cu2hip_rtc_is_settled(&own->answer))
        return own->answer.image ? HIPRTC_SUCCESS : HIPRTC_ERROR_COMPILATION;
    const hiprtcResult result =
        hiprtcCompileProgram(own->plain, count, (const char **)(void *)flags);
    /* hipRTC's size leaves out the final NUL. */
    char *log = hiprtcGetProgramLogSize(own->plain, &size) == HIPRTC_SUCCESS
                    ? (char *)calloc(size + 1, 1)
                    : NULL;
    const int has_log = log && size && hiprtcGetProgramLog(own->plain, log) == HIPRTC_SUCCESS;
    cu2hip_rtc_add_plain_log(&own->answer, result == HIPRTC_SUCCESS, has_log ? log : "");
    free(log);
    return result;
}

static inline hiprtcResult cu2hiprtcCompileProgram(hiprtcProgram program, int count,
                                                   const char *const *options)
{
    if (!program)
        return HIPRTC_ERROR_INVALID_PROGRAM;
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
        result = cu2hip_rtc_compile(cu2hip_rtc_own(program), translated, first + filled);
    }
    for (int index = 0; translated && index < count; index++)
        free(translated[first + index]);
    free(translated);
    return result;
}

static inline hiprtcResult cu2hip_rtc_check(hiprtcProgram program, const void *result)
{
    return !program ? HIPRTC_ERROR_INVALID_PROGRAM
           : result ? HIPRTC_SUCCESS
                    : HIPRTC_ERROR_INVALID_INPUT;
}

static inline hiprtcResult cu2hiprtcGetProgramLogSize(hiprtcProgram program, size_t *size)
{
    if (program && size)
        *size = cu2hip_rtc_own(program)->answer.log.size + 1;
    return cu2hip_rtc_check(program, size);
}

static inline hiprtcResult cu2hiprtcGetProgramLog(hiprtcProgram program, char *log)
{
    if (program && log) {
        const cu2hip_rtc_text *kept = &cu2hip_rtc_own(program)->answer.log;
        memcpy(log, kept->data ? kept->data : "", kept->size + 1);
    }
    return cu2hip_rtc_check(program, log);
}

static inline hiprtcResult cu2hiprtcGetLoweredName(hiprtcProgram program, const char *expression,
                                                   const char **symbol)
{
    const cu2hip_rtc_program *own = cu2hip_rtc_own(program);
    if (!own || !expression || !symbol)
        return cu2hip_rtc_check(program, NULL);
    if (!own->answer.image)
        return hiprtcGetLoweredName(own->plain, expression, symbol);
    for (const char *each = own->answer.names; *each; each = *symbol + strlen(*symbol) + 1) {
        *symbol = each + strlen(each) + 1;
        if (strcmp(each, expression) == 0)
            return HIPRTC_SUCCESS;
    }
    *symbol = NULL;
    return HIPRTC_ERROR_NAME_EXPRESSION_NOT_VALID;
}

static inline hiprtcResult cu2hiprtcGetCUBINSize(hiprtcProgram program, size_t *size)
{
    const cu2hip_rtc_program *own = cu2hip_rtc_own(program);
    if (own && size && !own->answer.image)
        return hiprtcGetCodeSize(own->plain, size);
    if (own && size)
        *size = own->answer.image_size;
    return cu2hip_rtc_check(program, size);
}

static inline hiprtcResult cu2hiprtcGetCUBIN(hiprtcProgram program, char *code)
{
    const cu2hip_rtc_program *own = cu2hip_rtc_own(program);
    if (own && code && !own->answer.image)
        return hiprtcGetCode(own->plain, code);
    if (own && code)
        memcpy(code, own->answer.image, own->answer.image_size);
    return cu2hip_rtc_check(program, code);
}

static inline hiprtcResult cu2hiprtcGetLTOIRSize(hiprtcProgram program, size_t *size)
{
    return program ? hiprtcGetBitcodeSize(cu2hip_rtc_own(program)->plain, size)
                   : HIPRTC_ERROR_INVALID_PROGRAM;
}

static inline hiprtcResult cu2hiprtcGetLTOIR(hiprtcProgram program, char *code)
{
    return program ? hiprtcGetBitcode(cu2hip_rtc_own(program)->plain, code)
                   : HIPRTC_ERROR_INVALID_PROGRAM;
}

/* Relocatable code is bitcode, and then there is no code object. */
static inline hiprtcResult cu2hiprtcGetPTXSize(hiprtcProgram program, size_t *size)
{
    const hiprtcResult result = cu2hiprtcGetCUBINSize(program, size);
    return result == HIPRTC_SUCCESS && !*size ? cu2hiprtcGetLTOIRSize(program, size) : result;
}

static inline hiprtcResult cu2hiprtcGetPTX(hiprtcProgram program, char *code)
{
    size_t size = 0;
    const hiprtcResult result = cu2hiprtcGetCUBINSize(program, &size);
    if (result != HIPRTC_SUCCESS)
        return result;
    return size ? cu2hiprtcGetCUBIN(program, code) : cu2hiprtcGetLTOIR(program, code);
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
