/* Other programs, and the scratch folder that they work in. */
#pragma once

#include "base/text.h"

/* The executable of that name on PATH, or `name` itself if it has a slash. NULL if there is none.
 */
const char *find_program(Arena *arena, const char *name);

bool is_executable(const char *path);

/* The variable's value, or NULL where it is unset or empty. */
const char *variable(const char *name);

/* Files that take a program's output. NULL leaves a stream as it is. */
typedef struct {
    const char *output, *errors;
} Capture;

/* Gives the exit code, or -1 after saying why there is none. */
int run_program(Arena *arena, const Strings *command, Capture capture);

/* Runs a program for what it prints, on either stream. NULL if it fails; `said` is set even so. */
const char *ask_program(Arena *arena, const Strings *command, const char **said);

/* Returns only if the program cannot start, and has then said so. */
void become_program(Arena *arena, const Strings *command);

/* A path in this process's own temporary folder, or NULL after saying why there is none. The
 * folder goes when the process ends, also by a signal. */
const char *scratch_path(Arena *arena, const char *name);

/* Writes as a compiler does: also to a device, and even what is there already, since make goes by
 * the time. A NULL path is standard output; `mode` is fopen()'s. */
bool write_output(const char *path, Str contents, const char *mode);
