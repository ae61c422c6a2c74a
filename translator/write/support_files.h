/* Chooses and writes the support headers that go with a translation. */
#pragma once

#include "survey/project.h"
#include "tables/templates.h"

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
