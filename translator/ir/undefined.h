/* What C++ leaves undefined and NVIDIA's GPUs define. */
#pragma once

#include "base/text.h"

/* The front end needs this flag, or it folds a constant that is out of an integer's range away. */
#define KEEP_FLOAT_CASTS_FLAG "-fno-strict-float-cast-overflow"

/* Gives NVIDIA's results to shifts, casts of floats, divisions, bools and references' addresses,
 * in a module that no optimiser has seen. What the optimiser can prove needless then goes again. */
Str define_the_undefined(Arena *arena, Str module);
