/* The variables by which build systems come to take the stand-in toolkit for NVIDIA's. */
#pragma once

#include "base/text.h"

/* False after saying what is missing, which a configure script would keep to its log. */
bool set_environment_for_amd(Arena *arena);
