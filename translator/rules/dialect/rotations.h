/* nvcc makes one instruction of `x << n | x >> (32 - n)`, which rotates by any count. With both
 * counts masked, so does clang. */
#pragma once

#include "rules/dialect/ranges.h"

/* Whether the sign is the first of a rotation. The second is then claimed. */
bool mask_rotation(RangeFinder *finder, TokenId sign);

/* Whether the count reads `(n & 63)` or `(n & (8 * sizeof(T) - 1))`. */
bool is_masked_to_width(const Source *source, Span count);
