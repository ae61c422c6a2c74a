/* Where the HIP compiler finds ROCm. Host compilers and linkers need to be told the same. */
#pragma once

#include "base/text.h"

typedef struct {
    const char *include_folder, *library_folder;
    /* These are empty where the HIP compiler has or does no such thing. */
    const char *openmp_library;   /* Clang's code for OpenMP does not call gcc's library. */
    const char *builtins_library; /* Arithmetic that an older libgcc lacks. */
    const char *linker_flag;      /* What it takes to link with this ROCm's libraries. */
} Rocm;

/* Reads the steps that the HIP compiler would take. False after saying what is missing. */
bool locate_rocm(Arena *arena, const char *hipcc, Rocm *rocm);

/* Whether an entry of ROCm's include folder, which may be the system's own, belongs to ROCm. */
bool is_rocm_entry(const char *name);

/* Whether a program has to name the folder of ROCm's libraries to find them. */
bool needs_run_path(const Rocm *rocm);
