// CUDA's texture fetches, in software: gfx942 and gfx950 have no texture unit, and that of the
// other GPUs rounds otherwise than NVIDIA's.
#ifndef CU2HIP_TEXTURES_H
#define CU2HIP_TEXTURES_H

#include "portable.h"

#ifdef __HIP__

#include "texture/gradients.h"

namespace cu2hip
{

// ---- The types that a fetch may have ----

template <class Texel> __device__ auto channel_of(Texel *texel, int) -> decltype(texel->x);
template <class Texel> __device__ Texel channel_of(Texel *texel, long);

template <class Texel> struct TexelType {
    typedef decltype(channel_of(static_cast<Texel *>(nullptr), 0)) Channel;
    static constexpr int channels = sizeof(Texel) / sizeof(Channel);
    static constexpr unsigned format = (__is_floating_point(Channel) ? CU2HIP_TEXEL_FLOAT
                                        : __is_signed(Channel)       ? CU2HIP_TEXEL_SIGNED
                                                                     : CU2HIP_TEXEL_UNSIGNED) |
                                       CU2HIP_TEXEL_SIZES(sizeof(Channel), channels);
    static_assert(sizeof(Channel) <= 4 && channels != 3, "no texture has texels of this type");
};

// A narrow channel is the low part of its word.
template <class Texel> CU2HIP_TEXTURE_STEP Texel as_texel(Channels words)
{
    typedef typename TexelType<Texel>::Channel Channel;
    Channel channels[TexelType<Texel>::channels];
#pragma unroll
    for (int channel = 0; channel < TexelType<Texel>::channels; channel++) {
        const unsigned word = words[channel];
        __builtin_memcpy(&channels[channel], &word, sizeof(Channel));
    }
    return from_bits<Texel>(channels);
}

// ---- The ways to sample ----

template <class Texel> CU2HIP_TEXTURE_STEP Texel fetch_linear(Texture texture, unsigned index)
{
    constexpr unsigned format = TexelType<Texel>::format;
    const unsigned long long start = texture->levels->address;
    const unsigned stored = texture->format;
    if (index >= texture->linear_width)
        return as_texel<Texel>(0);
    if (__builtin_expect(stored == format, 1))
        return as_texel<Texel>(load_texel(start + index * sizeof(Texel), format));
    return as_texel<Texel>(fetch_any(start + 1ull * index * CU2HIP_TEXEL_BYTES(stored), stored));
}

template <class Texel> CU2HIP_TEXTURE_STEP Texel sample(Texture texture, int dimensions, Place at)
{
    constexpr unsigned format = TexelType<Texel>::format;
    if (__builtin_expect((dimensions == 1 ? texture->row_format : texture->plain_format) == format,
                         1))
        return as_texel<Texel>(sample_plain(texture, at, dimensions, format));
    return as_texel<Texel>(sample_any(texture, at, greater(dimensions, 2), 0));
}

template <class Texel>
CU2HIP_TEXTURE_STEP Texel sample(Texture texture, int dimensions, Place at, float level)
{
    return as_texel<Texel>(
        sample_any(texture, at, greater(dimensions, 2), biased_lod(texture, level)));
}

template <class Texel>
CU2HIP_TEXTURE_STEP Texel sample(Texture texture, int dimensions, Place at, Gradients steps)
{
    return as_texel<Texel>(sample_by_gradients(texture, at, greater(dimensions, 2), steps));
}

CU2HIP_TEXTURE_STEP Place on_cube(Texture texture, Direction to, unsigned layer)
{
    const FacePoint point = point_toward(to);
    return {point.x, point.y, 0, 6 * lesser(layer, texture->levels->depth / 6 - 1) + point.face};
}

// What a fetch through a texture reference gives.
template <int channels> struct Floats;
template <> struct Floats<1> {
    typedef float1 type;
};
template <> struct Floats<2> {
    typedef float2 type;
};
template <> struct Floats<4> {
    typedef float4 type;
};

template <class Texel, int mode, bool is_scalar = __is_arithmetic(Texel)> struct Fetched {
    typedef Texel type;
};
template <class Texel> struct Fetched<Texel, hipReadModeNormalizedFloat, true> {
    typedef float type;
};
template <class Texel>
struct Fetched<Texel, hipReadModeNormalizedFloat, false> : Floats<TexelType<Texel>::channels> {
};

template <class Channel> struct Four;
#define CU2HIP_FOUR(Channel, Vector)                                                               \
    template <> struct Four<Channel> {                                                             \
        typedef Vector type;                                                                       \
    };
CU2HIP_FOUR(char, char4)
CU2HIP_FOUR(signed char, char4)
CU2HIP_FOUR(unsigned char, uchar4)
CU2HIP_FOUR(short, short4)
CU2HIP_FOUR(unsigned short, ushort4)
CU2HIP_FOUR(int, int4)
CU2HIP_FOUR(unsigned, uint4)
CU2HIP_FOUR(float, float4)
#undef CU2HIP_FOUR

template <class Texel, int mode>
struct Gathered : Four<typename TexelType<typename Fetched<Texel, mode>::type>::Channel> {
};

} // namespace cu2hip

#define CU2HIP_LIST(...) __VA_ARGS__

// The three forms of a fetch: on an object, with a pointer to the result, and on a reference, where
// ours must win over HIP's. `body` sees the parameters and `from`, the texture.
#define CU2HIP_FETCH(name, Shape, Result, parameters, arguments, ...)                              \
    template <class Texel>                                                                         \
    CU2HIP_TEXTURE_STEP Texel name(unsigned long long object, CU2HIP_LIST parameters)              \
    {                                                                                              \
        const cu2hip::Texture from = (cu2hip::Texture)object;                                      \
        return cu2hip::__VA_ARGS__;                                                                \
    }                                                                                              \
    template <class Texel>                                                                         \
    CU2HIP_TEXTURE_STEP void name(Texel *result, unsigned long long object,                        \
                                  CU2HIP_LIST parameters)                                          \
    {                                                                                              \
        *result = name<Texel>(object, CU2HIP_LIST arguments);                                      \
    }                                                                                              \
    template <class Texel, hipTextureReadMode mode>                                                \
    CU2HIP_TEXTURE_STEP typename cu2hip::Result<Texel, mode>::type name(                           \
        texture<Texel, hipTextureType##Shape, mode> reference, CU2HIP_LIST parameters)             \
        CU2HIP_PREFERRED                                                                           \
    {                                                                                              \
        return name<typename cu2hip::Result<Texel, mode>::type>(                                   \
            (unsigned long long)reference.textureObject, CU2HIP_LIST arguments);                   \
    }

// A shape's three fetches: plain, at a level, and with gradients of the type Step.
#define CU2HIP_FETCHES(Shape, dimensions, parameters, arguments, place, Step, steps)               \
    CU2HIP_FETCH(tex##Shape, Shape, Fetched, parameters, arguments,                                \
                 sample<Texel>(from, dimensions, CU2HIP_LIST place))                               \
    CU2HIP_FETCH(tex##Shape##Lod, Shape, Fetched, (CU2HIP_LIST parameters, float level),           \
                 (CU2HIP_LIST arguments, level),                                                   \
                 sample<Texel>(from, dimensions, CU2HIP_LIST place, level))                        \
    CU2HIP_FETCH(tex##Shape##Grad, Shape, Fetched,                                                 \
                 (CU2HIP_LIST parameters, Step along_x, Step along_y),                             \
                 (CU2HIP_LIST arguments, along_x, along_y),                                        \
                 sample<Texel>(from, dimensions, CU2HIP_LIST place, steps(along_x, along_y)))

#define CU2HIP_STEP_1D(a, b) (cu2hip::Gradients{{a, 0, 0}, {b, 0, 0}, false})
#define CU2HIP_STEP_2D(a, b) (cu2hip::Gradients{{a.x, a.y, 0}, {b.x, b.y, 0}, false})
#define CU2HIP_STEP_3D(a, b) (cu2hip::Gradients{{a.x, a.y, a.z}, {b.x, b.y, b.z}, false})
#define CU2HIP_STEP_CUBE(a, b)                                                                     \
    cu2hip::gradients_on_cube({x, y, z}, {a.x, a.y, a.z}, {b.x, b.y, b.z})

CU2HIP_FETCHES(1D, 1, (float x), (x), ({x, 0, 0, 0}), float, CU2HIP_STEP_1D)
CU2HIP_FETCHES(2D, 2, (float x, float y), (x, y), ({x, y, 0, 0}), float2, CU2HIP_STEP_2D)
CU2HIP_FETCHES(3D, 3, (float x, float y, float z), (x, y, z), ({x, y, z, 0}), float4,
               CU2HIP_STEP_3D)
CU2HIP_FETCHES(1DLayered, 1, (float x, int layer), (x, layer), ({x, 0, 0, unsigned(layer)}), float,
               CU2HIP_STEP_1D)
CU2HIP_FETCHES(2DLayered, 2, (float x, float y, int layer), (x, y, layer),
               ({x, y, 0, unsigned(layer)}), float2, CU2HIP_STEP_2D)
CU2HIP_FETCHES(Cubemap, 2, (float x, float y, float z), (x, y, z),
               (cu2hip::on_cube(from, {x, y, z}, 0)), float4, CU2HIP_STEP_CUBE)
CU2HIP_FETCHES(CubemapLayered, 2, (float x, float y, float z, int layer), (x, y, z, layer),
               (cu2hip::on_cube(from, {x, y, z}, layer)), float4, CU2HIP_STEP_CUBE)
CU2HIP_FETCH(tex1Dfetch, 1D, Fetched, (int x), (x), fetch_linear<Texel>(from, x))
CU2HIP_FETCH(tex2Dgather, 2D, Gathered, (float x, float y, int channel = 0), (x, y, channel),
             as_texel<Texel>(cu2hip::gather_any(from, x, y, channel)))

#undef CU2HIP_LIST
#undef CU2HIP_FETCH
#undef CU2HIP_FETCHES
#undef CU2HIP_STEP_1D
#undef CU2HIP_STEP_2D
#undef CU2HIP_STEP_3D
#undef CU2HIP_STEP_CUBE

#endif
#endif
