/* AMD's instructions that cast a float to 32 bits saturate by themselves, but the back end spends
 * eleven on the saturating intrinsic. */
#pragma once

#include "base/text.h"

bool has_saturating_casts(Str module);

/* Makes them plain casts. No optimiser may follow: it would take their results for undefined. */
Str leave_saturation_to_hardware(Arena *arena, Str module);
