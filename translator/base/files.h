/* Whole files, read and replaced. Each function that fails has said why on standard error. */
#pragma once

#include "base/text.h"

#include <sys/types.h>

enum { EXIT_DIAGNOSED = 1, EXIT_TROUBLE = 2 };

/* Prints "cu2hip: error: ..." and gives false. */
PRINTF_LIKE(1) bool complain(const char *pattern, ...);

/* A NUL follows the contents. The path "-" is standard input. */
bool read_file(Arena *arena, const char *path, Str *contents);

bool is_regular_file(const char *path);
bool is_folder(const char *path);
bool make_folders(const char *path);

/* The mode that a new file gets: 0666 less the umask. */
mode_t default_file_mode(void);

/* Replaces a file in one step, and only if it differs. Makes the folders that lead to it. */
bool write_file(const char *path, Str contents, mode_t mode);
bool copy_file(const char *from, const char *to, mode_t mode);
bool write_link(const char *path, const char *target);

/* As write_file(), but nothing is replaced before commit_staged_files(). */
bool stage_file(const char *path, Str contents, mode_t mode);
bool commit_staged_files(void);

/* From now on an interrupt, or any exit, removes the files that are half written or staged. */
void clean_up_on_exit(void);
