#include "survey/load.h"

#include "base/files.h"
#include "survey/cuda_signs.h"
#include "tables/templates.h"

#include <stdatomic.h>
#include <sys/stat.h>
#include <unistd.h>

enum { SAMPLE_SIZE = 4096 };

static Source *refuse(ProjectFile *file, DiagnosticId id, uint32_t line, const char *message)
{
    Finding finding = {.id = id,
                       .severity = diagnostic_rows[id].severity,
                       .path = file->path,
                       .line = line,
                       .column = 1,
                       .message = message,
                       .cure = diagnostic_rows[id].cure};

    if (!file->is_surveyed)
        file->refusal = finding;
    return NULL;
}

/* Visual Studio saves resource.h and its kin in UTF-16, and only its own tools read them. */
static bool is_for_other_tools(const ProjectFile *file)
{
    return file->refusal.id == DIAG_ENCODING && !file->refusal_holds_cuda &&
           !is_reached_from(file, FILE_CUDA) && file->reached_by.count == 1;
}

void say_refusal(const Settings *settings, ProjectFile *file)
{
    Finding finding = file->refusal;

    if (!finding.message || file->is_context || file->is_excluded ||
        liveness_of(file->reach) == DEAD || is_for_other_tools(file))
        return;
    if (liveness_of(file->reach) == MAYBE_LIVE && !settings->warnings_are_errors) {
        finding.severity = SEVERITY_WARNING;
        finding.message =
            format(&file->arena, "%s, if this is compiled: that depends on %s", finding.message,
                   file->reach.open_macro ? file->reach.open_macro : "who includes it");
    }
    vec_push(&file->arena, &file->findings, finding);
}

static Str without_nuls(Arena *arena, Str bytes)
{
    Buffer text = {.arena = arena};

    for (size_t i = 0; i < bytes.length; i++)
        if (bytes.data[i])
            buffer_add_byte(&text, bytes.data[i]);
    return buffer_text(&text);
}

static Str sample_of(Str bytes)
{
    return str_slice(bytes, 0, bytes.length < SAMPLE_SIZE ? bytes.length : SAMPLE_SIZE);
}

/* By the byte-order mark, or by ASCII text with a NUL beside each letter. */
static bool is_utf16(Str sample)
{
    size_t ascii_pairs = 0;

    if (str_starts_with(sample, "\xff\xfe") || str_starts_with(sample, "\xfe\xff"))
        return true;
    for (size_t i = 0; i + 1 < sample.length; i += 2) {
        char letter = (char)(sample.data[i] | sample.data[i + 1]);

        ascii_pairs += (!sample.data[i] || !sample.data[i + 1]) && letter >= '\t';
    }
    return sample.length >= 8 && 20 * ascii_pairs > 9 * sample.length;
}

/* A stray NUL or form feed does not make source binary. */
static bool is_binary(Str sample)
{
    size_t controls = 0;

    if (!memchr(sample.data, '\0', sample.length))
        return false;
    for (size_t i = 0; i < sample.length; i++)
        controls += (unsigned char)sample.data[i] < '\t';
    return controls > 2 && 100 * controls > sample.length;
}

static bool is_too_large(const ProjectFile *file)
{
    struct stat status;
    size_t size = file->held_bytes.length;

    if (!file->held_bytes.data && stat(file->resolved, &status) == 0)
        size = (size_t)status.st_size;
    return size > (size_t)MAX_SOURCE_MIB << 20;
}

bool read_as_surveyed(Arena *arena, ProjectFile *file, Str *bytes)
{
    *bytes = file->held_bytes;
    if (bytes->data || (!file->has_changed && read_file(arena, file->path, bytes) &&
                        hash_bytes(*bytes) == file->hash))
        return true;
    if (!atomic_exchange(&file->has_changed, true))
        complain("'%s' was changed during the run; run cu2hip again", file->path);
    return false;
}

static bool read_first_time(Arena *arena, ProjectFile *file, Str *bytes)
{
    /* What is excluded only helps to understand the rest. */
    if (file->is_excluded && access(file->path, R_OK) != 0)
        return false;
    file->is_unreadable = !bytes->data && !read_file(arena, file->path, bytes);
    if (!file->is_unreadable)
        file->hash = hash_bytes(*bytes);
    return !file->is_unreadable;
}

Source *load_source(Arena *arena, ProjectFile *file, Str *bytes)
{
    *bytes = file->held_bytes;
    if (file->is_surveyed && file->hash == HASH_OF_NOTHING)
        return NULL;
    if (!file->is_surveyed && is_too_large(file))
        return refuse(file, DIAG_BEYOND_LIMITS, 1,
                      format(&file->arena, "the file is larger than %d MiB", MAX_SOURCE_MIB));
    if (!(file->is_surveyed ? read_as_surveyed : read_first_time)(arena, file, bytes))
        return NULL;
    if (is_utf16(sample_of(*bytes))) {
        file->refusal_holds_cuda = holds_cuda(without_nuls(arena, *bytes));
        return refuse(file, DIAG_ENCODING, 1, "the file is in UTF-16, which no HIP compiler reads");
    }
    if (is_binary(sample_of(*bytes)) || is_our_header(file->resolved, *bytes))
        return NULL;

    Source *source = lex_source(arena, *bytes);

    if (!source->too_deep)
        return source;
    return refuse(file, DIAG_BEYOND_LIMITS,
                  line_at_offset(source, token_at(source, source->too_deep)->start),
                  format(&file->arena, "brackets or #ifs nest more than %d deep", MAX_NESTING));
}
