/* The files of templates/, as the build embeds them, and the support headers among them. */
#pragma once

#include "survey/project.h"

typedef struct {
    const char *path; /* Such as "cu2hip/warp.h". */
    Str text;
} Template;

/* Sorted by path. */
extern const Template templates[];
extern const size_t templates_count;

const Template *find_template(const char *path);

typedef VEC(Template) Templates;

/* The support headers that a translated project needs, and those that they include. Their
 * config.h holds the project's settings. */
Templates support_files_of(Arena *arena, const Project *project);
Templates all_support_files(Arena *arena, const Settings *settings);

bool write_support_files(const char *root, Templates files);

/* Unpacks every support header into the user's cache, and gives the folder for -I, or NULL. */
const char *cached_include_folder(Arena *arena, const Settings *settings);
