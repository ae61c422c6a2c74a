/* cu2hip_compile(): choose the compiler, prepare a job, try the cache, compile. */
#include "compile/compile.h"
#include "compile/prelude.h"
#include "property.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_BLOCK_SIZE = 1024 };

static cu2hip_status choose_arch(Job *job)
{
    Device *device;

    if (job->options.arch) {
        snprintf(job->arch, sizeof job->arch, "%s", job->options.arch);
        return CU2HIP_OK;
    }
    TRY(current_device(&device));
    return read_text(device, CU2HIP_DEVICE_COMPILE_TARGET, job->arch);
}

static cu2hip_status choose_compiler(Job *job)
{
    if (starts_with(job->arch, "sm_") || starts_with(job->arch, "compute_"))
        job->compiler = &nvrtc_compiler;
    else if (starts_with(job->arch, "gfx"))
        job->compiler = &hiprtc_compiler;
    else
        return FAIL(CU2HIP_ERROR_UNKNOWN_TARGET,
                    "unknown target '%s'; targets read like sm_90, compute_80 or gfx90a",
                    job->arch);
    return load_compiler(job->compiler);
}

static size_t count_headers(const cu2hip_header *headers)
{
    size_t count = 0;

    while (headers && headers[count].name)
        count++;
    return count;
}

/* The first header of a name wins. */
static void add_header(Job *job, const cu2hip_header *header)
{
    for (size_t i = 0; i < job->header_count; i++)
        if (!strcmp(job->header_names[i], header->name))
            return;
    job->header_names[job->header_count] = header->name;
    /* hipRTC refuses an empty header. */
    job->header_texts[job->header_count++] = *header->text ? header->text : "\n";
}

/* hipRTC writes each header to a file of that name, under a temporary folder. */
static cu2hip_status check_header(const cu2hip_header *header)
{
    const char *name = header->name;

    if (!*name || *name == '/' || starts_with(name, "../") || strstr(name, "/../"))
        return FAIL(CU2HIP_ERROR_INVALID_ARGUMENT,
                    "a header's name must be a relative path without '..', unlike '%s'", name);
    if (!header->text)
        return FAIL(CU2HIP_ERROR_INVALID_ARGUMENT, "the header '%s' has no text", name);
    return CU2HIP_OK;
}

static cu2hip_status gather_headers(Job *job)
{
    size_t given = count_headers(job->options.headers);
    size_t built_in = count_headers(job->compiler->headers);

    job->header_names = calloc(given + built_in + 1, sizeof *job->header_names);
    job->header_texts = calloc(given + built_in + 1, sizeof *job->header_texts);
    if (!job->header_names || !job->header_texts)
        return FAIL_NO_MEMORY();
    job->header_count = 0;
    for (size_t i = 0; i < given; i++) {
        TRY(check_header(&job->options.headers[i]));
        add_header(job, &job->options.headers[i]);
    }
    job->own_header_count = job->header_count;
    for (size_t i = 0; i < built_in; i++)
        add_header(job, &job->compiler->headers[i]);
    return CU2HIP_OK;
}

static void write_quoted(FILE *out, const char *text)
{
    fputc('"', out);
    for (; *text; text++) {
        if (*text == '"' || *text == '\\')
            fputc('\\', out);
        fputc((unsigned char)*text < ' ' ? '?' : *text, out);
    }
    fputc('"', out);
}

/* #line keeps the caller's line numbers, and hipRTC's temporary folder out of the log. */
static cu2hip_status wrap_source(Job *job, const char *source)
{
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    size_t size;
    FILE *out = open_memstream(&job->source, &size);

    if (!out)
        return FAIL_NO_MEMORY();
    if (starts_with(source, byte_order_mark))
        source += strlen(byte_order_mark);
    fputs("#include \"" PRELUDE_NAME "\"\n", out);
    if (job->default_device)
        fputs("#pragma clang force_cuda_host_device begin\n", out);
    fputs("#line 1 ", out);
    write_quoted(out, job->options.name ? job->options.name : "program.cu");
    fprintf(out, "\n%s\n\n", source);
    if (job->default_device)
        fputs("#pragma clang force_cuda_host_device end\n", out);
    return fclose(out) == 0 ? CU2HIP_OK : FAIL_NO_MEMORY();
}

static cu2hip_status prepare_job(Job *job, const char *source)
{
    if (job->options.block_size > MAX_BLOCK_SIZE)
        return FAIL(CU2HIP_ERROR_INVALID_ARGUMENT, "a block has at most %d threads, not %u",
                    MAX_BLOCK_SIZE, job->options.block_size);
    TRY(choose_arch(job));
    TRY(choose_compiler(job));
    TRY(translate_flags(job));
    TRY(job->compiler->aim(job));
    if (job->flags.failed)
        return FAIL_NO_MEMORY();
    TRY(gather_headers(job));
    find_translator(job);
    job->given_source = source;
    return wrap_source(job, source);
}

static void free_job(Job *job)
{
    words_free(&job->flags);
    free(job->source);
    free(job->header_names);
    free(job->header_texts);
}

static cu2hip_status fill_program(Job *job, cu2hip_program *program)
{
    CacheEntry entry = {0};
    bool may_cache =
        !job->options.no_cache && !reads_unknown_files(job) && cache_locate(job, &entry);

    program->vendor = job->compiler->vendor->id;
    program->block_size = job->options.block_size;
    program->was_cached = may_cache && cache_load(&entry, program);
    cu2hip_status status = CU2HIP_OK;

    if (!program->was_cached)
        status = job->wants_translator ? compile_through_translator(job, program, &may_cache)
                                       : run_compiler(job, program);
    if (status == CU2HIP_OK && may_cache && !program->was_cached)
        cache_store(&entry, program);
    free(entry.key.data);
    return status;
}

cu2hip_status cu2hip_compile(const char *source, const cu2hip_compile_options *options,
                             cu2hip_program **program)
{
    Job job = {.options = options ? *options : (cu2hip_compile_options){0}};

    REQUIRE(program);
    *program = NULL;
    REQUIRE(source);
    cu2hip_program *made = calloc(1, sizeof *made);
    cu2hip_status status = made ? prepare_job(&job, source) : FAIL_NO_MEMORY();
    if (status == CU2HIP_OK)
        status = fill_program(&job, made);
    free_job(&job);
    if (status == CU2HIP_OK || status == CU2HIP_ERROR_COMPILE)
        *program = made;
    else
        cu2hip_program_free(made);
    return status;
}

const char *cu2hip_program_log(const cu2hip_program *program)
{
    return program && program->parts[PART_LOG].data ? program->parts[PART_LOG].data : "";
}

const void *cu2hip_program_image(const cu2hip_program *program, size_t *size)
{
    Bytes image = program ? program->parts[PART_IMAGE] : (Bytes){0};

    if (size)
        *size = image.size;
    return image.data;
}

bool cu2hip_program_was_cached(const cu2hip_program *program)
{
    return program && program->was_cached;
}

void cu2hip_program_free(cu2hip_program *program)
{
    for (int part = 0; program && part < PART_COUNT; part++)
        free(program->parts[part].data);
    free(program);
}
