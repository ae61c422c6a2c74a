#include "survey/load.h"

#include "base/files.h"
#include "tables/templates.h"

#include <sys/stat.h>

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

    if (!file->is_surveyed && !file->is_context)
        vec_push(&file->arena, &file->findings, finding);
    return NULL;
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

Source *load_source(Arena *arena, ProjectFile *file, Str *bytes)
{
    *bytes = file->held_bytes;
    if (is_too_large(file))
        return refuse(file, DIAG_BEYOND_LIMITS, 1,
                      format(&file->arena, "the file is larger than %d MiB", MAX_SOURCE_MIB));
    if (file->is_unreadable || (!bytes->data && !read_file(arena, file->path, bytes))) {
        file->is_unreadable = true;
        return NULL;
    }
    if (is_utf16(sample_of(*bytes)))
        return refuse(file, DIAG_ENCODING, 1, "the file is in UTF-16, which no HIP compiler reads");
    if (is_binary(sample_of(*bytes)) || is_our_header(file->resolved, *bytes))
        return NULL;

    Source *source = lex_source(arena, *bytes);

    if (!source->too_deep)
        return source;
    return refuse(file, DIAG_BEYOND_LIMITS,
                  line_at_offset(source, token_at(source, source->too_deep)->start),
                  format(&file->arena, "brackets or #ifs nest more than %d deep", MAX_NESTING));
}
