// Samples a texture. A fetch whose type is that of the texels is inlined; any other, and any that
// needs mipmaps or the edges of a cube, calls one function that knows every format.
#ifndef CU2HIP_TEXTURE_SAMPLER_H
#define CU2HIP_TEXTURE_SAMPLER_H

#include "places.h"

#define CU2HIP_TEXTURE_CALL __device__ inline __attribute__((noinline, pure))

namespace cu2hip
{

struct Place {
    float x, y, z;
    unsigned layer; // Where there is no z.
};

// That share of a weight, both in 256ths.
CU2HIP_TEXTURE_STEP int share_of(int weight, int share)
{
    return (weight * share + 128) >> 8;
}

// NVIDIA's weights have eight bits even as products. They are rounded so that they keep their sum.
CU2HIP_TEXTURE_STEP void weigh_plane(Tap (&taps)[4], int weight, Axis x, Axis y)
{
    const int right = share_of(weight, x.fraction), left = weight - right;
    taps[0].weight = share_of(left, 256 - y.fraction);
    taps[2].weight = left - taps[0].weight;
    taps[3].weight = share_of(right, y.fraction);
    taps[1].weight = right - taps[3].weight;
}

CU2HIP_TEXTURE_STEP void add_plane(Blend &blend, Texture texture, Image image, Axis x, Axis y,
                                   int z, int weight, unsigned format)
{
    Tap taps[4];
    weigh_plane(taps, weight, x, y);
#pragma unroll
    for (int tap = 0; tap < 4; tap++)
        taps[tap].stored = texel_at(texture, image, tap & 1 ? x.second : x.first,
                                    tap & 2 ? y.second : y.first, z, format);
    add_taps(blend, taps, format);
}

// A cube's corner has three texels, which share the weight of the fourth.
CU2HIP_TEXTURE_STEP void add_seamless_plane(Blend &blend, Texture texture, Image image, Place at,
                                            int weight, unsigned format)
{
    const unsigned size = image->width;
    const Axis x = around(fixed_point(at.x, size, CU2HIP_CLAMP, true));
    const Axis y = around(fixed_point(at.y, size, CU2HIP_CLAMP, true));
    Tap taps[4];
    int missing = -1, spare = 0;
    weigh_plane(taps, weight, x, y);
#pragma unroll
    for (int tap = 0; tap < 4; tap++) {
        const int column = tap & 1 ? x.second : x.first, row = tap & 2 ? y.second : y.first;
        taps[tap].stored = texel_of_cube(texture, image, column, row, at.layer, format);
        if (unsigned(column) >= size && unsigned(row) >= size) {
            missing = tap;
            spare = taps[tap].weight;
        }
    }
    const int third = (spare + 1) / 3;
#pragma unroll
    for (int tap = 0; tap < 4; tap++)
        taps[tap].weight += tap == missing       ? -spare
                            : tap == 3 - missing ? spare - 2 * third
                                                 : third;
    add_taps(blend, taps, format);
}

struct Axes {
    Axis x, y, z;
};

CU2HIP_TEXTURE_STEP Axes axes_of(Texture texture, Image image, Place at, int dimensions,
                                 bool is_filtered)
{
    const int layer = lesser(at.layer, image->depth - 1);
    Axes axes = {axis_of(texture, 0, at.x, image->width, is_filtered), {}, {layer, layer, 0}};
    if (dimensions > 1)
        axes.y = axis_of(texture, 1, at.y, image->height, is_filtered);
    if (dimensions > 2)
        axes.z = axis_of(texture, 2, at.z, image->depth, is_filtered);
    return axes;
}

CU2HIP_TEXTURE_STEP void add_level(Blend &blend, Texture texture, Image image, Place at,
                                   int dimensions, int weight, unsigned format)
{
    const Axes axes = axes_of(texture, image, at, dimensions, texture->is_filtered);
    if (dimensions == 1) {
        const Axis x = axes.x;
        const Tap taps[2] = {
            {texel_at(texture, image, x.first, 0, axes.z.first, format), 256 - x.fraction},
            {texel_at(texture, image, x.second, 0, axes.z.first, format), x.fraction}};
        add_taps(blend, taps, format);
        return;
    }
    const int front = share_of(weight, 256 - axes.z.fraction);
    for (int plane = 0; plane < dimensions - 1; plane++)
        add_plane(blend, texture, image, axes.x, axes.y, plane ? axes.z.second : axes.z.first,
                  plane ? weight - front : front, format);
}

CU2HIP_TEXTURE_STEP Channels nearest_texel(Texture texture, Image image, Place at, int dimensions,
                                           unsigned format)
{
    const Axes axes = axes_of(texture, image, at, dimensions, false);
    return value_of_texel(
        texel_at(texture, image, axes.x.first, axes.y.first, axes.z.first, format), format);
}

CU2HIP_TEXTURE_STEP Channels sample_plain(Texture texture, Place at, int dimensions,
                                          unsigned format)
{
    if (!(format & CU2HIP_TEXEL_FLOAT) || !texture->is_filtered)
        return nearest_texel(texture, texture->levels, at, dimensions, format);
    Blend blend;
    add_level(blend, texture, texture->levels, at, dimensions, 256, format);
    return value_of_blend(blend, format);
}

// With anisotropy, NVIDIA saves work by blending two levels only midway between them.
CU2HIP_TEXTURE_STEP int hastened(Texture texture, int lod)
{
    const int fraction = lod & 255;
    const int shift = ((fraction - 128) * texture->haste >> 3) + (texture->haste % 8 != 0);
    return lod - fraction + clamped(fraction + shift, 0, 256);
}

CU2HIP_TEXTURE_STEP int usable_lod(Texture texture, int lod)
{
    lod = clamped(lod, texture->least_lod, texture->most_lod);
    return texture->blends_levels ? lod : (lod + 128) & ~255;
}

// `lod` counts 256ths of a level. A row is sampled as a plane, so `dimensions` is 2 or 3.
CU2HIP_TEXTURE_CALL Channels sample_any(Texture texture, Place at, int dimensions, int lod)
{
    const unsigned format = texture->format;
    __builtin_assume(dimensions >= 2);
    lod = usable_lod(texture, hastened(texture, lod));
    Image image = texture->levels + (lod >> 8);
    if (!texture->is_filtered && !texture->blends_levels)
        return nearest_texel(texture, image, at, dimensions, format);

    Blend blend;
#pragma nounroll
    for (int left = 256, weight = 256 - (lod & 255); left > 0; left -= weight, weight = left) {
        if (texture->is_seamless)
            add_seamless_plane(blend, texture, image, at, weight, format);
        else
            add_level(blend, texture, image, at, dimensions, weight, format);
        image++;
    }
    return value_of_blend(blend, format);
}

CU2HIP_TEXTURE_CALL Channels fetch_any(unsigned long long address, unsigned format)
{
    return value_of_texel(load_texel(address, format), format);
}

CU2HIP_TEXTURE_CALL Channels gather_any(Texture texture, float x, float y, int channel)
{
    const unsigned format = texture->format;
    const Axes axes = axes_of(texture, texture->levels, {x, y, 0, 0}, 2, true);
    Channels gathered;
#pragma nounroll
    for (int corner = 0; corner < 4; corner++) {
        const int column = corner == 1 || corner == 2 ? axes.x.second : axes.x.first;
        const int row = corner < 2 ? axes.y.second : axes.y.first;
        const Channels stored = texel_at(texture, texture->levels, column, row, 0, format);
        gathered[corner] = value_of_texel(stored, format)[channel & 3];
        // It passes through the filter, whose 16 bits show in signed bytes.
        if (format & CU2HIP_TEXEL_NORMALIZED && format & CU2HIP_TEXEL_SIGNED)
            gathered[corner] =
                from_bits<unsigned>(rounded_fraction(256 * int(stored[channel & 3]), format));
    }
    return gathered;
}

// ---- Levels of detail ----

CU2HIP_TEXTURE_STEP int biased_lod(Texture texture, float level)
{
    return int(__builtin_floorf(clamped(level == level ? level : 0, -64.0f, 64.0f) * 256)) +
           texture->lod_bias;
}

} // namespace cu2hip

#endif
