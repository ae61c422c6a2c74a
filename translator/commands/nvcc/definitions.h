/* The value of a -D is source text too: -DREAL=__nv_bfloat16. */
#pragma once

#include "commands/nvcc/overlay.h"

/* Takes and gives "NAME=VALUE", and adds the headers that the new names need. A path, and a value
 * that the unit only turns into a string, stay as they are. */
const char *translate_definition(const Overlay *overlay, const char *definition, Strings *headers);
