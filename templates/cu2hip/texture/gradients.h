// Samples a texture by gradients. Anisotropic filtering takes the level from the footprint's width,
// and averages a row of samples along its length.
#ifndef CU2HIP_TEXTURE_GRADIENTS_H
#define CU2HIP_TEXTURE_GRADIENTS_H

#include "footprint.h"
#include "sampler.h"

namespace cu2hip
{

typedef float Reals __attribute__((ext_vector_type(4)));

// NVIDIA looks the unit vector up by four bits of each part, and has it in 64ths.
CU2HIP_TEXTURE_STEP Direction rough_unit(Direction v)
{
    const int exponent =
        __builtin_amdgcn_frexp_expf(greater(__builtin_fabsf(v.x), __builtin_fabsf(v.y)));
    const auto coarse = [=](float part) {
        return __builtin_truncf(__builtin_ldexpf(part, 4 - exponent)) +
               __builtin_copysignf(part != 0 ? 0.5f : 0, part);
    };
    const float x = coarse(v.x), y = coarse(v.y), scale = 64 / __builtin_sqrtf(x * x + y * y);
    return {__builtin_rintf(x * scale) / 64, __builtin_rintf(y * scale) / 64, 0};
}

// Pairs of samples around the place, a texel of the level apart. `ratio` of them would cover the
// footprint, so the last pair weighs less, or the only pair moves closer.
CU2HIP_TEXTURE_STEP Channels sample_along(Texture texture, Place at, Direction unit, float ratio,
                                          int lod)
{
    const int level = usable_lod(texture, lod);
    const float spacing = __builtin_ldexpf(256 + (level & 255), (level >> 8) - 8);
    const bool scales = texture->is_normalized;
    const float step_x = unit.x * spacing / (scales ? texture->levels->width : 1);
    const float step_y = unit.y * spacing / (scales ? texture->levels->height : 1);
    Reals sum = 0;
#pragma nounroll
    for (int index = 0; (index & ~1) < ratio; index++) {
        const int pair = index / 2;
        const float distance = (ratio < 2 ? 1 - 1 / ratio : pair + 0.5f) * (index & 1 ? -1 : 1);
        const Place there = {at.x + distance * step_x, at.y + distance * step_y, 0, at.layer};
        sum += (Reals)sample_any(texture, there, 2, lod) * (lesser(ratio / 2 - pair, 1.0f) / ratio);
    }
    return (Channels)sum;
}

CU2HIP_TEXTURE_CALL Channels sample_by_gradients(Texture texture, Place at, int dimensions,
                                                 Gradients steps)
{
    const Footprint footprint = footprint_of(texture, steps);
    const int lod = footprint.length + texture->lod_bias;
    const int most = dimensions == 2 && !steps.leaves_face ? texture->most_stretch : 0;
    // A footprint counts as at least one texel wide.
    const int width = greater(footprint.area - footprint.length, 0);
    const int stretch = lesser(footprint.length - width, most);
    if (stretch <= 0)
        return sample_any(texture, at, dimensions, lod);
    return sample_along(texture, at, rough_unit(footprint.longest),
                        __builtin_exp2f(stretch / 256.0f), lod - stretch);
}

} // namespace cu2hip

#endif
