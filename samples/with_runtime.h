/* What the samples that use libcu2hip share. */
#ifndef WITH_RUNTIME_H
#define WITH_RUNTIME_H

#include <cu2hip.h>
#include <stdio.h>
#include <stdlib.h>

enum { EXIT_USAGE = 2, EXIT_NO_GPU = 77 };

/* Defines `name` as a string that holds the file's text. */
#define EMBED(name, file)                                                                          \
    __asm__(".pushsection .rodata\n" #name ": .incbin \"" file "\"\n.byte 0\n.popsection");        \
    extern const char name[]

/* Ends the program if a call failed. */
static inline void check(cu2hip_status status)
{
    if (status == CU2HIP_OK)
        return;
    fprintf(stderr, "%s\n", cu2hip_last_error());
    exit(status == CU2HIP_ERROR_NO_DEVICE ? EXIT_NO_GPU : EXIT_FAILURE);
}

/* Compiles for the current device, whichever vendor's it is. */
static inline cu2hip_module *build_module(const char *name, const char *source, unsigned block_size)
{
    const cu2hip_compile_options options = {.name = name, .block_size = block_size};
    cu2hip_program *program;
    cu2hip_module *module;
    cu2hip_status status = cu2hip_compile(source, &options, &program);

    fputs(cu2hip_program_log(program), stderr);
    check(status);
    check(cu2hip_module_load(program, &module));
    cu2hip_program_free(program);
    return module;
}

/* Gives -1 unless the word is a whole number from 0 to `most`. */
static inline long parse_number(const char *word, long most)
{
    char *end;
    long number = strtol(word, &end, 10);

    return end != word && !*end && number >= 0 && number <= most ? number : -1;
}

#endif
