/* Which GPUs a build is for, and which vendor's compiler makes their code. */
#pragma once

#include "survey/settings.h"

/* Takes --cu2hip-arch=LIST and its kin out of the words, into CU2HIP_ARCH and its kin. */
bool take_own_flags(Arena *arena, Strings *words);

/* Each function that gives false or NULL has said what to set. */
bool choose_vendor(Arena *arena, bool *is_nvidia);

/* Those of CU2HIP_ARCH, else of the AMD devices present. There may be none. */
bool choose_architectures(Arena *arena, Strings *architectures);

/* Applies CU2HIP_OPTIONS. */
bool read_translator_options(Arena *arena, Settings *settings);

const char *find_real_nvcc(Arena *arena);

/* NULL, with nothing said, if there is none. */
const char *look_for_hipcc(Arena *arena);
const char *find_hipcc(Arena *arena);

/* The file to which a link named after nvcc is to lead. */
const char *driver_path(Arena *arena);

/* Tells this build of the program from any other. */
const char *program_identity(Arena *arena);
