/* nvcc's flags, and what each means for an AMD build. */
#pragma once

#include "commands/nvcc/request.h"

typedef enum {
    /* These take no value. */
    FLAG_SWITCH,    /* Sets the bool `field`. */
    FLAG_SHORTHAND, /* Stands for the words of `text`. */

    FLAG_TEXT,        /* Sets the string `field`, to one of the words of `text` if it has any. */
    FLAG_NUMBER,      /* Sets the int `field`. */
    FLAG_BOOLEAN,     /* Sets the bool `field`. */
    FLAG_ITEM,        /* Adds its value to the Strings `field`. */
    FLAG_PATHS,       /* Adds a list of paths to it. */
    FLAG_LIST,        /* Adds a list of other items. */
    FLAG_SHELL_WORDS, /* Adds a list whose items a shell would split further. */
    FLAG_LEVELS,      /* Names NVIDIA architectures. */
    FLAG_OPTION_FILES,
    FLAG_ERROR_KINDS,
    FLAG_TOOL_OPTIONS, /* For a tool of NVIDIA's; `text` matches those that change no result. */

    /* These take a value if `takes_value`. */
    FLAG_FOR_CLANG, /* Gives clang `text`, and the value. */
    FLAG_NO_EFFECT, /* Tunes NVIDIA's tools, or allows what clang always allows. */
    FLAG_REFUSED,   /* For the reason in `text`. */
} FlagKind;

typedef struct {
    const char *long_name, *short_name; /* Without their dashes. */
    FlagKind kind;
    size_t field; /* An offset into Request. */
    const char *text;
    bool takes_value;
} Flag;

extern const Flag nvcc_flags[];
extern const size_t nvcc_flags_count;

/* By either name. */
const Flag *find_nvcc_flag(Str name);

bool flag_takes_value(const Flag *flag);
