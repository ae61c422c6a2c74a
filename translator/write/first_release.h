/* Release 0.1 kept no record. What it wrote is told by its contents. */
#pragma once

#include "base/text.h"

/* Whether a support header, or cuda_to_hip.h, is as that release wrote it. */
bool is_header_of_first_release(Arena *arena, Str text);

bool includes_hip(Str text);

/* Whether `old` can be its translation of `input`, which today becomes `translated`: it has no word
 * or comment that only a person could have added. Some edits do not show so. */
bool could_be_unedited(Arena *arena, Str old, Str input, Str translated);
