/* Chooses and writes the support headers that go with a translation. */
#pragma once

#include "survey/project.h"
#include "tables/templates.h"

typedef VEC(Template) Templates;

typedef struct {
    const char *root; /* The files with this support_root count. */
    Strings kept;     /* Paths below it that earlier translations may need. */
    Str aliases;      /* The text of cuda_to_hip.h, if that goes there. */
} SupportNeeds;

/* The support files that one root needs, and those that they include. Their config.h holds the
 * project's settings. */
Templates support_files_of(Arena *arena, const Project *project, const SupportNeeds *needs);

/* Unpacks every support header into the user's cache, and gives the folder for -I, or NULL. */
const char *cached_include_folder(Arena *arena, const Settings *settings);
