/* The command line of `cu2hip`. */
#pragma once

#include "survey/settings.h"

typedef enum { TO_OUTPUT, CHECK_ONLY, AS_DIFF, IN_PLACE } Destination;

typedef enum {
    TRANSLATE,
    PRINT_HELP,
    PRINT_VERSION,
    PRINT_INCLUDE_DIR,
    PRINT_TOOLKIT_DIR,
    PRINT_GLUE_DIR
} Action;

typedef struct {
    Action action;
    Settings settings;
    Strings paths;
    Destination destination;
    const char *output;       /* -o; NULL for standard output. */
    const char *build_folder; /* -p */
    Strings reports, maps;
    bool forces;
    bool gives_arms, gives_warp, gives_cuda_arch; /* Else a translated tree's own count. */
} Options;

Options default_options(void);

/* Says what is wrong, if anything. */
bool parse_options(Arena *arena, int argc, char **argv, Options *options);

void print_help(void);

/* 800 for "sm_80" or "compute_80", 900 for "sm_90a"; 0 for anything else. */
int cuda_level_of(const char *name);

/* Applies -Wno-NAME. */
void silence_diagnostic(Settings *settings, const char *name);
