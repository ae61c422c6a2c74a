/* Follows pointers in a code object's data to the symbols that they name. */
#pragma once

#include "base/text.h"

/* The name of what the pointer variable `pointer` is initialised to point at, or NULL. */
const char *symbol_behind(Str object, const char *pointer);
