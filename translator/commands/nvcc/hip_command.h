/* The HIP compiler's command line for a CUDA source, with nvcc's defaults in place of clang's. */
#pragma once

#include "commands/nvcc/overlay.h"

/* All but the overlay, the phase and the output. */
bool make_hip_command(const Overlay *overlay, Strings *command);
