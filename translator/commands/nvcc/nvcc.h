/* cu2hip-nvcc: this program under the name of a drop-in for NVIDIA's compiler driver. */
#pragma once

#include "base/text.h"

int run_nvcc(int argc, char **argv);

/* What builds are to take for the CUDA toolkit: the stand-in, or for NVIDIA the real one. */
const char *toolkit_folder(Arena *arena);

/* Unpacks the CMake package, the SCons tool and the program's other names into the user's cache,
 * laid out as an installation. Both give NULL after saying what went wrong. */
const char *glue_folder(Arena *arena);
