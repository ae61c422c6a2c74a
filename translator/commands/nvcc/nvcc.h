/* cu2hip-nvcc: this program under the name of a drop-in for NVIDIA's compiler driver. */
#pragma once

#include "commands/nvcc/build.h"

int run_nvcc(int argc, char **argv);

/* Sets a build for AMD up from nvcc's words, which add to its request. False after saying what is
 * wrong. */
bool prepare_build(Build *build, const Strings *words);

/* Lets the programs that this one runs find their real tools under `cu2hip build`. */
void leave_tools_folder(void);

/* What builds are to take for the CUDA toolkit: the stand-in, or for NVIDIA the real one. */
const char *toolkit_folder(Arena *arena);

/* Unpacks the CMake package, the SCons tool and the program's other names into the user's cache,
 * laid out as an installation. Both give NULL after saying what went wrong. */
const char *glue_folder(Arena *arena);
