#include "survey/cuda_signs.h"

#include "base/files.h"
#include "base/paths.h"
#include "survey/load.h"
#include "tables/tables.h"

#include <ctype.h>
#include <stdio.h>
#include <sys/stat.h>

enum { SAMPLE_SIZE = 512 };

static const char never_compiled[] = ".md .markdown .rst .adoc .tex .html .htm .pdf .ps .rtf .svg "
                                     ".dox .xml .log .csv .patch .diff .orig "
                                     ".rej .bak .prehip .hip .ptx .d .sarif";

/* Build files and prose name CUDA_VERSION or cudaMalloc too, but they call nothing. */
static bool is_sign(Str word, char next)
{
    if (str_is_one_of(word, "__global__ __device__ __shared__ __constant__ threadIdx blockIdx "
                            "warpSize"))
        return true;
    return (next == '(' || str_ends_with(word, "_t")) && find_name_row(word);
}

static bool includes_nvidias_header(const char *rest)
{
    const char *name = rest + strspn(rest, " \t");

    return (*name == '<' || *name == '"') &&
           find_include_row((Str){name + 1, strcspn(name + 1, ">\"\n")});
}

static bool has_sign_starting_with(Str text, const char *start)
{
    const char *limit = text.data + text.length;

    for (const char *at = text.data;
         (at = memmem(at, (size_t)(limit - at), start, strlen(start)));) {
        bool starts_word = at == text.data || !is_word_byte(at[-1]);
        Str word = {at, 0};

        while (at < limit && is_word_byte(*at))
            at++;
        word.length = (size_t)(at - word.data);
        if (starts_word && (str_is(word, "include") ? includes_nvidias_header(at)
                                                    : is_sign(word, at[strspn(at, " ")])))
            return true;
    }
    return false;
}

/* Most such files are data, in which a search for a few beginnings finds nothing, and fast. */
bool holds_cuda(Str text)
{
    static const char *const starts[] = {"__",     "cu",    "nccl", "nv",
                                         "thread", "block", "warp", "include"};

    for (size_t i = 0; i < COUNT_OF(starts); i++)
        if (memchr(text.data, starts[i][0], text.length) && has_sign_starting_with(text, starts[i]))
            return true;
    return memchr(text.data, '<', text.length) && str_contains(text, "<<<") &&
           (str_contains(text, ">>>(") || str_contains(text, ">>> ("));
}

static bool starts_as_text(const char *path)
{
    FILE *file = fopen(path, "rbe");
    char sample[SAMPLE_SIZE];
    struct stat status;

    if (!file)
        return false;

    bool is_text = fstat(fileno(file), &status) == 0 && status.st_size <= MAX_SOURCE_MIB << 20 &&
                   !memchr(sample, '\0', fread(sample, 1, sizeof sample, file));

    fclose(file);
    return is_text;
}

bool is_text_with_cuda(const char *path)
{
    Str name = str(path_base(path));

    if (str_is_one_of(str(path_extension(path)), never_compiled) || str_ends_with(name, "~") ||
        str_contains(name, ".prehip.") || str_starts_with(name, "README") || !starts_as_text(path))
        return false;

    Arena arena = {0};
    Str text;
    bool found = read_file(&arena, path, &text) && holds_cuda(text);

    arena_free(&arena);
    return found;
}
