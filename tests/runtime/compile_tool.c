/* Compiles standard input with cu2hip_compile(), and prints the outcome, the error and the log.
 *
 * usage: compile_tool [arch=A] [name=N] [block=N] [header=NAME TEXT] [output=FILE] [FLAG...] */
#include "cu2hip.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *flags[64];
static cu2hip_header headers[8];
static cu2hip_compile_options options = {.flags = flags, .headers = headers};
static const char *output;

static const char *value_of(const char *word, const char *key)
{
    return strncmp(word, key, strlen(key)) ? NULL : word + strlen(key);
}

static void read_arguments(char **words)
{
    const char **flag = flags;
    cu2hip_header *header = headers;

    while (*words) {
        const char *word = *words++;

        if (value_of(word, "arch="))
            options.arch = value_of(word, "arch=");
        else if (value_of(word, "name="))
            options.name = value_of(word, "name=");
        else if (value_of(word, "block="))
            options.block_size = (unsigned)strtoul(value_of(word, "block="), NULL, 10);
        else if (value_of(word, "header="))
            *header++ = (cu2hip_header){value_of(word, "header="), *words++};
        else if (value_of(word, "output="))
            output = value_of(word, "output=");
        else
            *flag++ = word;
    }
}

static void save_image(const cu2hip_program *program)
{
    size_t size;
    const void *image = cu2hip_program_image(program, &size);
    FILE *file = image && output ? fopen(output, "wb") : NULL;

    if (file) {
        fwrite(image, 1, size, file);
        fclose(file);
    }
}

int main(int argc, char **argv)
{
    static char source[1 << 16];
    cu2hip_program *program;

    read_arguments(argv + (argc > 0));
    source[fread(source, 1, sizeof source - 1, stdin)] = '\0';
    cu2hip_status status = cu2hip_compile(source, &options, &program);
    if (status == CU2HIP_OK)
        printf("%s\n\n", cu2hip_program_was_cached(program) ? "cached" : "compiled");
    else
        printf("%s\n%s\n", cu2hip_status_text(status), cu2hip_last_error());
    fputs(cu2hip_program_log(program), stdout);
    save_image(program);
    cu2hip_program_free(program);
    return 0;
}
