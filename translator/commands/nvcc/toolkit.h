/* The stand-in toolkit: a folder laid out as NVIDIA's, for the parts of a build that never reach
 * cu2hip-nvcc. It lives in the user's cache, one for each cu2hip and HIP compiler. */
#pragma once

#include "commands/nvcc/libraries.h"
#include "commands/nvcc/rocm.h"

/* Below the root. Compilers are made to look there for the programs that they run. */
#define TOOLS_FOLDER "libexec/cu2hip-tools"
#define COMPILER_NAMES "cc1 cc1plus"
#define LINKER_NAMES "ld ld.bfd ld.gold ld.lld ld.mold"

#define EMPTY_ARCHIVE "!<arch>\n"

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

/* Packages for CMake and pkg-config, and the files that tell the release. */
bool write_toolkit_parts(Arena *arena, const Toolkit *toolkit);

/* The archive that has a library's functions under CUDA's symbols; NULL if it has none. They take
 * seconds to compile, so each is empty until export_cuda_symbols(), which warns if it fails. */
const char *symbols_archive(Arena *arena, const Toolkit *toolkit, const Library *library);
void export_cuda_symbols(Arena *arena, const Toolkit *toolkit);

/* What to preload so that /usr/local/cuda leads to the toolkit. It is compiled at first use. */
const char *fixed_paths_library(Arena *arena, const Toolkit *toolkit);

/* The toolkit's linker script for what follows -l. */
const char *stand_in_library(Arena *arena, const Toolkit *toolkit, const char *name);

/* Those of the libraries in a list that this ROCm has, and those that it lacks. */
Strings installed_libraries(Arena *arena, const Rocm *rocm, const char *names, Strings *missing);

/* For one of NVIDIA's libraries that a link names. */
void warn_of_missing_twins(Arena *arena, const Toolkit *toolkit, const char *name);

/* "12.4.131" */
const char *presented_version(Arena *arena);
