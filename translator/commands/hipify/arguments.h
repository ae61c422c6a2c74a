/* HIPIFY's flags, read into cu2hip's own options and the little that those cannot say. */
#pragma once

#include "commands/common/options.h"

typedef enum { AS_CU2HIP, AS_HIPIFY_PERL, AS_HIPIFY_CLANG } Personality;

typedef struct {
    Personality personality;
    Options options;

    bool in_place, makes_no_backup, writes_nothing;
    const char *output_folder;
    Strings excluded_folders, excluded_files;

    bool launches_by_macro;
    bool is_quiet;
    Strings tolerated_names;

    bool prints_statistics, writes_statistics;
    const char *statistics_file;

    bool wants_help, wants_version;
} HipifyArguments;

/* Says what is wrong, if anything. */
bool parse_hipify_arguments(Arena *arena, char **argv, HipifyArguments *arguments);

void print_hipify_help(void);
