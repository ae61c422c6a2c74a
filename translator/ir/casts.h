/* Casts that the back end would make slow or wrong, mended between the optimiser and it. */
#pragma once

#include "base/text.h"

/* Whether mend_casts() may change what the optimiser makes of this module. */
bool has_casts_to_mend(Str module);

/* No optimiser may follow: it would take some of the results for undefined. */
Str mend_casts(Arena *arena, Str module);
