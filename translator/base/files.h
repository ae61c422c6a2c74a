/* Whole files, read and replaced. Each function that fails has said why on standard error. */
#pragma once

#include "base/text.h"

#include <sys/types.h>

enum { EXIT_DIAGNOSED = 1, EXIT_TROUBLE = 2 };

/* Prints "cu2hip: error: ..." and gives false. */
PRINTF_LIKE(1) bool complain(const char *pattern, ...);

/* Prints "cu2hip: note: ...". */
PRINTF_LIKE(1) void remark(const char *pattern, ...);

/* A NUL follows the contents. The path "-" is standard input. */
bool read_file(Arena *arena, const char *path, Str *contents);

/* As read_file(), but it says nothing. */
bool read_descriptor(Arena *arena, int descriptor, Str *contents);

bool is_regular_file(const char *path);
bool is_folder(const char *path);
bool is_plain_folder(const char *path); /* No link to one. */

/* False only if there surely is nothing, not even a link. */
bool path_exists(const char *path);

/* These two say nothing: they give NULL or false, and set errno. The names are sorted. */
const char *link_target(Arena *arena, const char *path);
bool list_folder(Arena *arena, const char *path, Strings *names);

/* Whether there is nothing, an empty file, or one with the signature within its first bytes. */
bool is_free_or_starts_with(const char *path, const char *signature, size_t within);

bool make_folders(const char *path);
bool make_folder_of(const char *path);

/* The mode that a new file gets: 0666 less the umask. */
mode_t default_file_mode(void);

/* Replaces a file in one step, and only if it differs. Makes the folders that lead to it. */
bool write_file(const char *path, Str contents, mode_t mode);
bool copy_file(const char *from, const char *to, mode_t mode);
bool write_link(const char *path, const char *target);

/* From now on an interrupt, or any exit, removes the files that are half written. */
void clean_up_on_exit(void);
