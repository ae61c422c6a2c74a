/* Loading and running a compiler. NVRTC and hipRTC have the same calls, under different names. */
#include "compile/compile.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static int major_of(const char *soname)
{
    const char *version = strstr(soname, ".so.");

    return version ? (int)strtol(version + strlen(".so."), NULL, 10) : 0;
}

/* A driver cannot load what a compiler of a later major version makes. */
static LibrarySearch search_for(const Compiler *compiler)
{
    LibrarySearch search = compiler->search;

    if (backend_is_running(compiler->vendor->id)) {
        int driver_major = backend.version / compiler->vendor->version_scale;

        search.beside = backend.library.folder;
        while (search.names[1] && major_of(search.names[0]) > driver_major)
            search.names++;
    }
    return search;
}

/* Versions will not do: hipRTC calls itself 9.0 in every release. */
static void identify(Compiler *compiler)
{
    struct stat file = {0};

    stat(compiler->library.path, &file);
    snprintf(compiler->identity, sizeof compiler->identity, "%s %lld %lld", compiler->library.path,
             (long long)file.st_size, (long long)file.st_mtime);
}

static cu2hip_status open_compiler(Compiler *compiler)
{
    LibrarySearch search = search_for(compiler);

    if (!library_open(&search, &compiler->library))
        return FAIL(CU2HIP_ERROR_NO_COMPILER, "%s: %s; %s names its installation", compiler->name,
                    cu2hip_last_error(), search.root_variables[0]);
    const char *missing = library_bind(&compiler->library, compiler->symbols,
                                       compiler->symbol_count, &compiler->calls);
    if (missing)
        return FAIL(CU2HIP_ERROR_NO_COMPILER, "%s lacks %s", compiler->library.path, missing);
    identify(compiler);
    return compiler->prepare();
}

/* A failure is not remembered: the host program may load the library later. */
cu2hip_status load_compiler(Compiler *compiler)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    cu2hip_status status = CU2HIP_OK;

    pthread_mutex_lock(&lock);
    if (!compiler->is_ready) {
        status = open_compiler(compiler);
        compiler->is_ready = status == CU2HIP_OK;
    }
    pthread_mutex_unlock(&lock);
    return status;
}

int fetch_bytes(void *program, int (*size)(void *, size_t *), int (*get)(void *, char *),
                Bytes *bytes)
{
    size_t count = 0;
    int code = size(program, &count);

    if (code || count == 0)
        return code;
    /* hipRTC's size leaves out a log's NUL. */
    bytes->data = calloc(count + 1, 1);
    if (!bytes->data)
        return RTC_OUT_OF_MEMORY;
    bytes->size = count;
    return get(program, bytes->data);
}

static int read_names(const Job *job, void *handle, Bytes *names)
{
    FILE *out = open_memstream(&names->data, &names->size);
    int code = 0;

    if (!out)
        return RTC_OUT_OF_MEMORY;
    for (const char *const *name = job->options.names; name && *name && !code; name++) {
        const char *symbol = "";

        code = job->compiler->calls.lowered_name(handle, *name, &symbol);
        fprintf(out, "%s%c%s%c", *name, '\0', code ? "" : symbol, '\0');
    }
    return fclose(out) == 0 ? code : RTC_OUT_OF_MEMORY;
}

static int compile(const Job *job, void *handle, cu2hip_program *program)
{
    const CompilerCalls *calls = &job->compiler->calls;
    int code = 0;

    for (const char *const *name = job->options.names; name && *name && !code; name++)
        code = calls->add_name(handle, *name);
    if (!code)
        code = calls->compile(handle, (int)job->flags.count, (const char **)job->flags.items);
    fetch_bytes(handle, calls->log_size, calls->log, &program->parts[PART_LOG]);
    if (!code)
        code = read_names(job, handle, &program->parts[PART_NAMES]);
    if (!code)
        code = job->compiler->read_image(job, handle, &program->parts[PART_IMAGE]);
    return code;
}

cu2hip_status fail_with_log(const char *log)
{
    const char *all = log ? log : "", *error = strstr(all, "error"), *line = error ? error : all;

    while (line > all && line[-1] != '\n')
        line--;
    return FAIL(CU2HIP_ERROR_COMPILE, "%.*s", (int)strcspn(line, "\n"), line);
}

static cu2hip_status explain(const Job *job, int code, const char *log)
{
    if (code == RTC_OUT_OF_MEMORY)
        return FAIL_NO_MEMORY();
    if (code == RTC_INVALID_OPTION && strstr(log, "-arch"))
        return FAIL(CU2HIP_ERROR_UNKNOWN_TARGET, "%s does not know the target '%s'",
                    job->compiler->name, job->arch);
    if (!*log)
        return FAIL(CU2HIP_ERROR_COMPILE, "%s failed with error %d and no log; is TMPDIR usable?",
                    job->compiler->name, code);
    return fail_with_log(log);
}

cu2hip_status run_compiler(const Job *job, cu2hip_program *program)
{
    const CompilerCalls *calls = &job->compiler->calls;
    Bytes *image = &program->parts[PART_IMAGE];
    void *handle = NULL;
    int code = calls->create(&handle, job->source, "program.cu", (int)job->header_count,
                             job->header_texts, job->header_names);

    if (!code) {
        code = compile(job, handle, program);
        calls->destroy(&handle);
    }
    if (code) {
        free(image->data);
        *image = (Bytes){0};
        return explain(job, code, cu2hip_program_log(program));
    }
    if (image->size == 0)
        return FAIL(CU2HIP_ERROR_COMPILE, "%s made no code that can be loaded without linking",
                    job->compiler->name);
    return CU2HIP_OK;
}
