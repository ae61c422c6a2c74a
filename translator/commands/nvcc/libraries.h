/* NVIDIA's libraries, and ROCm's that take their place. Lists are separated by single spaces. */
#pragma once

#include "base/text.h"

typedef struct {
    const char *name;    /* As the table of its generated names is called. */
    const char *headers; /* Patterns of its headers. The first is the main one. */
    const char *uses;    /* The libraries whose names its headers bring too. */
    const char *files;   /* What follows -l for it. */
    const char *twins;   /* What follows -l instead. */
    /* Its names in the tables that are kept by hand: by their header, else by their spelling. */
    const char *support, *spellings;
} Library;

extern const Library libraries[];
extern const size_t libraries_count;

/* By what follows -l. */
const Library *find_linked_library(const char *file);

/* "x" for a path to libx.so.1 or libx.a; NULL for any other, and for what cannot be NVIDIA's. */
const char *library_in_path(Arena *arena, const char *path);

/* Whether -l names a library of NVIDIA's that ROCm has nothing for. If so, it warns. */
bool is_left_out(const char *file);
