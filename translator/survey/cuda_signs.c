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

static bool is_word_byte(char byte)
{
    return isalnum((unsigned char)byte) || byte == '_';
}

/* Build files and prose name CUDA_VERSION or cudaMalloc too, but they call nothing. */
static bool is_sign(Str word, char next)
{
    if (str_is_one_of(word, "__global__ __device__ __shared__ __constant__ threadIdx blockIdx "
                            "warpSize"))
        return true;
    if (!str_starts_with(word, "cu") && !str_starts_with(word, "nccl") &&
        !str_starts_with(word, "nv") && !str_starts_with(word, "__"))
        return false;
    return (next == '(' || str_ends_with(word, "_t")) && find_name_row(word);
}

static bool includes_nvidias_header(Str rest)
{
    const char *name = rest.data + strspn(rest.data, " \t");

    return (*name == '<' || *name == '"') &&
           find_include_row((Str){name + 1, strcspn(name + 1, ">\"\n")});
}

bool holds_cuda(Str text)
{
    for (size_t at = 0; at < text.length; at++) {
        size_t start = at;

        while (at < text.length && is_word_byte(text.data[at]))
            at++;

        Str word = str_slice(text, start, at), rest = str_slice(text, at, text.length);

        if (str_is(word, "include")
                ? includes_nvidias_header(rest)
                : word.length && is_sign(word, rest.data[strspn(rest.data, " ")]))
            return true;
    }
    return str_contains(text, "<<<") && (str_contains(text, ">>>(") || str_contains(text, ">>> ("));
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
