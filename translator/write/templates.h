/* The files of templates/, as the build embeds them, and the support headers among them. */
#pragma once

#include "survey/project.h"

typedef struct Template {
    const char *path; /* Such as "cu2hip/warp.h". */
    Str text;
} Template;

/* Sorted by path. */
extern const Template templates[];
extern const size_t templates_count;

/* What --single-source adds at the output's root. */
#define ALIAS_HEADER "cuda_to_hip.h"

/* "warp.h" for "../cu2hip/warp.h"; NULL for what is no support header. */
const char *support_header_named(Str included);

/* Whether an earlier run has written the file. */
bool is_our_header(const char *path, Str contents);

/* The number that config.h defines a macro as. */
int64_t config_value(const char *name);

/* The same for api/versions.h, or -1 if it has no such macro. */
int64_t library_version_value(const char *name);

const Template *find_template(const char *path);

/* For each template, whether one of the headers is it or includes it. */
bool *templates_reached_from(Arena *arena, Strings headers);

typedef VEC(Template) Templates;

/* The support headers that a translated project needs, and those that they include. Their
 * config.h holds the project's settings. */
Templates support_files_of(Arena *arena, const Project *project);
Templates all_support_files(Arena *arena, const Settings *settings);

/* Whether they would replace no file of a user. Says so if they would. */
bool support_files_fit(const char *root, Templates files);
bool write_support_files(const char *root, Templates files);

/* Unpacks every support header into the user's cache, and gives the folder for -I, or NULL. */
const char *cached_include_folder(Arena *arena, const Settings *settings);
