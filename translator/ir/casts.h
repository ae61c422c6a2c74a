/* Casts that the back end would make slow or wrong, mended between the optimiser and it. */
#pragma once

#include "base/text.h"

/* No optimiser may follow: it would take some of the results for undefined. */
Str mend_casts(Arena *arena, Str module);
