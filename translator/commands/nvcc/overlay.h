/* A unit's translation, as an overlay on the file system: clang reads each translated file in its
 * original's place and under its name. So messages, __FILE__ and debug information name the
 * originals, and every #include resolves as it was written. */
#pragma once

#include "commands/nvcc/build.h"
#include "survey/project.h"

typedef struct {
    Build *build;
    const char *source;
    Project project;

    /* Headers that the compiler read, by the paths that it used, and that may hold CUDA. */
    Strings seen_headers;

    Strings neighbours; /* See neighbours.h. */

    const char *folder;       /* Of the translated files. */
    const char *description;  /* The file for -ivfsoverlay. */
    Map spellings;            /* The paths that it names, each to its ProjectFile. */
    _Atomic uint64_t content; /* A hash of the files that translation changed. */
    uint64_t fingerprint;     /* Changes if the compiler would read anything else. */
} Overlay;

/* Translates the source, the headers that it reaches, and the seen ones. May be repeated. */
bool make_overlay(Overlay *overlay);

/* Whether the compiler, reading a header by this path, got its translation. */
bool overlay_covers(const Overlay *overlay, const char *path);

void free_overlay(Overlay *overlay);

uint64_t hash_more(uint64_t hash, Str text);
