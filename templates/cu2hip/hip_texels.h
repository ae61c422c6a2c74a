// Lets HIP's texture functions take CUDA's vector types, for a project's own HIP code and since
// they are candidates beside ours. They must see this before they are defined.
#ifndef CU2HIP_HIP_TEXELS_H
#define CU2HIP_HIP_TEXELS_H

template <class Texel> struct __hip_is_tex_surf_channel_type;

#define CU2HIP_TEXEL(Texel)                                                                        \
    template <> struct __hip_is_tex_surf_channel_type<Texel> {                                     \
        static constexpr bool value = true;                                                        \
        typedef decltype(Texel::x) Channel;                                                        \
    };
#define CU2HIP_TEXELS(name) CU2HIP_TEXEL(name##1) CU2HIP_TEXEL(name##2) CU2HIP_TEXEL(name##4)

CU2HIP_TEXELS(char)
CU2HIP_TEXELS(uchar)
CU2HIP_TEXELS(short)
CU2HIP_TEXELS(ushort)
CU2HIP_TEXELS(int)
CU2HIP_TEXELS(uint)
CU2HIP_TEXELS(float)

#undef CU2HIP_TEXEL
#undef CU2HIP_TEXELS

template <class Texel, hipTextureReadMode, class> struct __hip_tex_ret;

#define CU2HIP_NORMALISED(name, channels)                                                          \
    template <> struct __hip_tex_ret<name##channels, hipReadModeNormalizedFloat, bool> {           \
        typedef float##channels type;                                                              \
    };
#define CU2HIP_EACH_NORMALISED(name)                                                               \
    CU2HIP_NORMALISED(name, 1) CU2HIP_NORMALISED(name, 2) CU2HIP_NORMALISED(name, 4)

CU2HIP_EACH_NORMALISED(char)
CU2HIP_EACH_NORMALISED(uchar)
CU2HIP_EACH_NORMALISED(short)
CU2HIP_EACH_NORMALISED(ushort)

#undef CU2HIP_NORMALISED
#undef CU2HIP_EACH_NORMALISED

// The hardware has a word for each channel, and a narrower channel is its low part.
template <class Texel, class Words,
          class Channel = typename __hip_is_tex_surf_channel_type<Texel>::Channel>
__device__ inline Texel __hipMapFrom(const Words &words)
{
    Texel texel;
    for (unsigned at = 0; at < sizeof(Texel) / sizeof(Channel); at++)
        __builtin_memcpy(&texel.x + at, reinterpret_cast<const int *>(&words) + at,
                         sizeof(Channel));
    return texel;
}

template <class Words, class Texel,
          class Channel = typename __hip_is_tex_surf_channel_type<Texel>::Channel>
__device__ inline Words __hipMapTo(const Texel &texel)
{
    Words words = {};
    for (unsigned at = 0; at < sizeof(Texel) / sizeof(Channel); at++) {
        const auto widened = +(&texel.x)[at];
        __builtin_memcpy(reinterpret_cast<int *>(&words) + at, &widened, sizeof(int));
    }
    return words;
}

#endif
