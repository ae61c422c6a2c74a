/* The stand-in toolkit: a folder laid out as NVIDIA's, for the parts of a build that never reach
 * cu2hip-nvcc. It lives in the user's cache, one for each cu2hip and HIP compiler. */
#pragma once

#include "commands/nvcc/rocm.h"

typedef struct {
    const char *root, *include_folder, *library_folder;
    const char *hipcc;
    Rocm rocm;
} Toolkit;

/* Makes or refreshes the folder if it must. Any number of processes may do so at once. */
bool open_toolkit(Arena *arena, Toolkit *toolkit);

bool is_stand_in_toolkit(Arena *arena, const char *root);

/* Whether an include folder is a toolkit's: NVIDIA's, or a stand-in. */
bool is_toolkit_include_folder(Arena *arena, const char *folder);

/* CUDA's header names, each of which gives its library's names as aliases. */
bool write_toolkit_headers(Arena *arena, const char *include_folder);

/* Those of the libraries in a list that this ROCm has, and those that it lacks. */
Strings installed_libraries(Arena *arena, const Rocm *rocm, const char *names, Strings *missing);

/* "12.4.131" */
const char *presented_version(Arena *arena);
