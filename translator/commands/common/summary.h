/* What is left to do after a tree is translated. */
#pragma once

#include "survey/project.h"

typedef struct {
    size_t sources, changed;
    Strings link_flags, compiler_flags;
    const char *least_rocm;
    Strings build_files;   /* Those that still name nvcc or CUDA. */
    Strings copied_cuda;   /* Files with CUDA in them whose names are not those of sources. */
    Strings passed_over;   /* Folders and sources that are no part of the project. */
    Strings unfound;       /* Under -p: headers of the project that are in no include folder. */
    Strings outward_links; /* Links to folders outside the tree, which stay as they are. */
} Summary;

Summary summarize(Arena *arena, const Project *project);

/* To standard error. */
void print_summary(const Project *project);
