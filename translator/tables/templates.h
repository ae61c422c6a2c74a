/* The files of templates/, as the build embeds them, and the support headers among them. */
#pragma once

#include "tables/tables.h"

typedef struct Template {
    const char *path; /* Such as "cu2hip/warp.h". */
    Str text;
} Template;

/* Sorted by path. */
extern const Template templates[];
extern const size_t templates_count;

#define SUPPORT_NAME "cu2hip"
#define SUPPORT_FOLDER SUPPORT_NAME "/"

/* It holds the version of cu2hip, and the settings of a translation. */
#define CONFIG_HEADER SUPPORT_FOLDER "config.h"
const char *release_version(void);

/* CUDA's types, which go before any header of ROCm's; and HIP's runtime with them. */
#define PLATFORM_HEADER "platform.h"
#define RUNTIME_HEADER "hip_runtime.h"

/* The flags with which clang reads code as nvcc does, one a line. */
#define FLAGS_FILE SUPPORT_FOLDER "flags"
Strings nvcc_like_flags(Arena *arena);

/* What --single-source adds at the output's root. */
#define ALIAS_HEADER "cuda_to_hip.h"
#define ALIAS_HEADER_GUARD "CU2HIP_CUDA_TO_HIP_H"
#define ALIAS_MARK "/* What this tree uses. */\n"

/* "warp.h" for "../cu2hip/warp.h"; NULL for what is no support header. */
const char *support_header_named(Str included);

/* Whether the path, with or without quotes, is of a header that only release 0.1 had. */
bool is_retired_header(Str path);

/* Whether the path is that of a file which some release writes. */
bool names_support_file(const char *path);

/* Whether an earlier run has written the file. */
bool is_our_header(const char *path, Str contents);

/* Where the text of config.h has a macro's value. */
const char *value_in_config(const char *config, const char *name);

/* The text with another value for that macro, if it defines it. */
Str with_config_value(Arena *arena, Str config, const char *name, int value);

/* The number that config.h defines a macro as. */
int64_t config_value(const char *name);

/* The same for api/versions.h, or -1 if it has no such macro. */
int64_t library_version_value(const char *name);

const Template *find_template(const char *path);

/* For each template, whether one of the headers is it or includes it. */
bool *templates_reached_from(Arena *arena, Strings headers);

/* Whether the header, as the tables give it, is ours and includes PLATFORM_HEADER. */
bool brings_platform(const char *header);

/* These set the flags, one for each template, of what a file includes, and of the file as well. */
void mark_included(Arena *arena, const Template *file, bool *is_needed);
void mark_reached(Arena *arena, const Template *file, bool *is_needed);
