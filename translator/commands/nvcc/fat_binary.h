/* The linked device code of relocatable objects, for every architecture. */
#pragma once

#include "commands/nvcc/build.h"

/* Writes the bundle that the runtime loads. */
bool link_fat_binary(Build *build, const Strings *objects, const char *output);
