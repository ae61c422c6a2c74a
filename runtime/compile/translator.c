/* Source for AMD goes to the translator where that is installed, and else to hipRTC as it is. */
#include "compile/compile.h"

#include <cu2hip/api/rtc_translator.h>
#include <dlfcn.h>
#include <sys/stat.h>

/* An installation has it in bin/, and a build beside the library. */
static bool look_beside_library(char *path, size_t room)
{
    static const char *const places[] = {"cu2hip", "../bin/cu2hip", "../../bin/cu2hip"};
    Dl_info library;
    const char *slash = dladdr(places, &library) ? strrchr(library.dli_fname, '/') : NULL;

    if (!slash || !starts_with(slash, "/libcu2hip.so"))
        return false;
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        snprintf(path, room, "%.*s/%s", (int)(slash - library.dli_fname), library.dli_fname,
                 places[i]);
        if (cu2hip_rtc_is_program(path))
            return true;
    }
    return false;
}

void find_translator(Job *job)
{
    char beside[PATH_MAX];
    struct stat file;

    job->wants_translator = job->compiler == &hiprtc_compiler && !cu2hip_rtc_is_turned_off();
    if (!job->wants_translator ||
        !cu2hip_rtc_find_translator(look_beside_library(beside, sizeof beside) ? beside : NULL,
                                    job->translator, sizeof job->translator) ||
        stat(job->translator, &file) != 0) {
        job->translator[0] = '\0';
        return;
    }
    snprintf(job->translator_identity, sizeof job->translator_identity, "%lld %lld",
             (long long)file.st_size, (long long)file.st_mtime);
}

static cu2hip_rtc_text request_for(const Job *job)
{
    cu2hip_rtc_text request = {0};

    cu2hip_rtc_add_field(&request, CU2HIP_RTC_SOURCE, job->given_source);
    if (job->options.name)
        cu2hip_rtc_add_field(&request, CU2HIP_RTC_SOURCE_NAME, job->options.name);
    for (size_t i = 0; i < job->own_header_count; i++) {
        cu2hip_rtc_add_field(&request, CU2HIP_RTC_HEADER_NAME, job->header_names[i]);
        cu2hip_rtc_add_field(&request, CU2HIP_RTC_HEADER_TEXT, job->header_texts[i]);
    }
    for (const char *const *name = job->options.names; name && *name; name++)
        cu2hip_rtc_add_field(&request, CU2HIP_RTC_EXPRESSION, *name);
    for (size_t i = 0; i < job->flags.count; i++)
        cu2hip_rtc_add_field(&request, CU2HIP_RTC_FLAG, job->flags.items[i]);
    if (job->default_device)
        cu2hip_rtc_add_field(&request, CU2HIP_RTC_FLAG, "-DCU2HIP_DEFAULT_DEVICE");
    return request;
}

static bool keep(Bytes *part, const char *data, size_t size)
{
    cu2hip_rtc_text copy = {0};

    cu2hip_rtc_append(&copy, data, size);
    free(part->data);
    *part = (Bytes){copy.data, copy.size};
    return copy.data != NULL;
}

static cu2hip_status settle(const Job *job, cu2hip_rtc_answer *answer, cu2hip_program *program)
{
    Bytes *parts = program->parts;

    if (answer->outcome == CU2HIP_RTC_COMPILED)
        return keep(&parts[PART_IMAGE], answer->image, answer->image_size) &&
                       keep(&parts[PART_NAMES], answer->names, answer->names_size)
                   ? CU2HIP_OK
                   : FAIL_NO_MEMORY();
    if (answer->outcome == CU2HIP_RTC_REFUSED)
        return fail_with_log(answer->log.data);

    cu2hip_status status = run_compiler(job, program);

    cu2hip_rtc_add_plain_log(answer, status == CU2HIP_OK, cu2hip_program_log(program));
    if (status == CU2HIP_ERROR_COMPILE && answer->outcome == CU2HIP_RTC_FAILED)
        return fail_with_log(answer->log.data);
    return status;
}

cu2hip_status compile_through_translator(Job *job, cu2hip_program *program, bool *may_cache)
{
    cu2hip_rtc_text request = request_for(job);
    cu2hip_rtc_answer answer = {0};

    cu2hip_rtc_ask(job->translator[0] ? job->translator : NULL, &request, &answer);
    free(request.data);
    /* What kept an installed translator from working may be mended by the next call. */
    *may_cache &= answer.outcome != CU2HIP_RTC_UNAVAILABLE || !job->translator[0];

    cu2hip_status status = settle(job, &answer, program);

    if (!keep(&program->parts[PART_LOG], answer.log.data, answer.log.size))
        status = FAIL_NO_MEMORY();
    cu2hip_rtc_clear(&answer);
    return status;
}
