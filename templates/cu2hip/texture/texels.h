// Reads texels, and blends them as NVIDIA's texture unit does, bit for bit.
//
// Every function takes the format as a value. Where that is a constant, only its code is left.
#ifndef CU2HIP_TEXTURE_TEXELS_H
#define CU2HIP_TEXTURE_TEXELS_H

#include "layout.h"
#include "srgb.h"

#define CU2HIP_TEXTURE_STEP __device__ inline __attribute__((always_inline))

namespace cu2hip
{

// A word for each channel: a float's bits, or an integer. Channels that a texel lacks are 0.
typedef unsigned Channels __attribute__((ext_vector_type(4)));

template <class Word> CU2HIP_TEXTURE_STEP Word load_global(unsigned long long address)
{
    return *(const __attribute__((address_space(1))) Word *)address;
}

CU2HIP_TEXTURE_STEP Channels load_packed(unsigned long long address, unsigned bytes)
{
    typedef unsigned Pair __attribute__((ext_vector_type(2)));
    Channels packed = 0;
    if (bytes == 1)
        packed.x = load_global<unsigned char>(address);
    else if (bytes == 2)
        packed.x = load_global<unsigned short>(address);
    else if (bytes == 4)
        packed.x = load_global<unsigned>(address);
    else if (bytes == 8)
        packed.xy = load_global<Pair>(address);
    else
        packed = load_global<Channels>(address);
    return packed;
}

CU2HIP_TEXTURE_STEP Channels unpack_texel(Channels packed, unsigned format)
{
    typedef int Signed __attribute__((ext_vector_type(4)));
    const unsigned bytes = CU2HIP_CHANNEL_BYTES(format);
    if (bytes == 4)
        return packed;
    const Channels at_top =
        bytes == 2 ? packed.xxyy << Channels{16, 0, 16, 0} : packed.xxxx << Channels{24, 16, 8, 0};
    const int shift = 32 - 8 * bytes;
    return format & CU2HIP_TEXEL_SIGNED ? (Channels)((Signed)at_top >> shift) : at_top >> shift;
}

CU2HIP_TEXTURE_STEP Channels load_texel(unsigned long long address, unsigned format)
{
    return unpack_texel(load_packed(address, CU2HIP_TEXEL_BYTES(format)), format);
}

// The last channel of two or four is alpha, which has no gamma.
CU2HIP_TEXTURE_STEP bool has_gamma(int channel, unsigned format)
{
    return format & CU2HIP_TEXEL_SRGB && channel < (CU2HIP_CHANNELS(format) == 4 ? 3 : 1);
}

CU2HIP_TEXTURE_STEP bool holds_real(int channel, unsigned format)
{
    return format & CU2HIP_TEXEL_FLOAT || has_gamma(channel, format);
}

CU2HIP_TEXTURE_STEP float real_of(unsigned stored, unsigned format)
{
    if (CU2HIP_CHANNEL_BYTES(format) == 1)
        return light_of_srgb(stored);
    if (CU2HIP_CHANNEL_BYTES(format) == 2)
        return from_bits<_Float16>(static_cast<unsigned short>(stored));
    return from_bits<float>(stored);
}

// A correctly rounded quotient, in three operations.
CU2HIP_TEXTURE_STEP float fraction_of(int value, int most)
{
    CU2HIP_NO_FUSION
    const float part = greater(value, -most), whole = most, inverse = 1 / whole;
    const float estimate = part * inverse;
    return __builtin_fmaf(__builtin_fmaf(-estimate, whole, part), inverse, estimate);
}

CU2HIP_TEXTURE_STEP float normalized(int value, unsigned bytes, unsigned format)
{
    if (format & CU2HIP_TEXEL_SIGNED)
        return bytes == 1 ? fraction_of(value, 127) : fraction_of(value, 32767);
    return bytes == 1 ? fraction_of(value, 255) : fraction_of(value, 65535);
}

// What a fetch without filtering gives for a stored texel.
CU2HIP_TEXTURE_STEP Channels value_of_texel(Channels stored, unsigned format)
{
    Channels value = stored;
#pragma unroll
    for (int channel = 0; channel < 4; channel++) {
        if (holds_real(channel, format))
            value[channel] = from_bits<unsigned>(real_of(stored[channel], format));
        else if (format & CU2HIP_TEXEL_NORMALIZED)
            value[channel] = from_bits<unsigned>(
                normalized(stored[channel], CU2HIP_CHANNEL_BYTES(format), format));
    }
    return value;
}

// ---- Blending ----

// A texel with its weight in 256ths.
struct Tap {
    Channels stored;
    int weight;
};

// The weighted texels so far, in 256ths. Both kinds of sum are exact.
struct Blend {
    double real[4] = {-0.0, -0.0, -0.0, -0.0};
    int whole[4] = {};
};

CU2HIP_TEXTURE_STEP float without_denormals(float value)
{
    return __builtin_fabsf(value) < __FLT_MIN__ ? __builtin_copysignf(0, value) : value;
}

// The unit aligns the texels of a plane with the largest, and keeps four bits more than they have.
template <int count>
CU2HIP_TEXTURE_STEP double weighted_reals(const Tap (&taps)[count], int channel, unsigned format)
{
    float reals[count], largest = 0;
#pragma unroll
    for (int tap = 0; tap < count; tap++) {
        const float real = without_denormals(real_of(taps[tap].stored[channel], format));
        reals[tap] = taps[tap].weight ? real : -0.0f;
        largest = __builtin_fmaxf(largest, __builtin_fabsf(reals[tap]));
    }
    const int kept_bits = CU2HIP_CHANNEL_BYTES(format) == 4 ? 28 : 15;
    const int scale = kept_bits - __builtin_amdgcn_frexp_expf(lesser(largest, __FLT_MAX__));
    double sum = -0.0;
#pragma unroll
    for (int tap = 0; tap < count; tap++)
        sum = __builtin_fma(__builtin_truncf(__builtin_ldexpf(reals[tap], scale)), taps[tap].weight,
                            sum);
    return __builtin_ldexp(sum, -scale);
}

template <int count>
CU2HIP_TEXTURE_STEP void add_taps(Blend &blend, const Tap (&taps)[count], unsigned format)
{
#pragma unroll
    for (int channel = 0; channel < 4; channel++) {
        if (channel >= int(CU2HIP_CHANNELS(format)))
            break;
        if (holds_real(channel, format)) {
            blend.real[channel] += weighted_reals(taps, channel, format);
            continue;
        }
#pragma unroll
        for (int tap = 0; tap < count; tap++)
            blend.whole[channel] += int(taps[tap].stored[channel]) * taps[tap].weight;
    }
}

// Halves stay halves, and a tie goes away from zero.
CU2HIP_TEXTURE_STEP float rounded_real(double sum, unsigned format)
{
    const double nudged = sum * ((1 + 1.0 / (1ll << 45)) / 256);
    if (CU2HIP_CHANNEL_BYTES(format) == 4)
        return without_denormals(float(nudged));
    const int dropped_bits = greater(__builtin_amdgcn_frexp_exp(nudged), -13) - 11;
    return __builtin_ldexpf(float(__builtin_rint(__builtin_ldexp(nudged, -dropped_bits))),
                            dropped_bits);
}

// Integers are blended to 16 bits.
CU2HIP_TEXTURE_STEP float rounded_fraction(int sum, unsigned format)
{
    if (CU2HIP_CHANNEL_BYTES(format) == 2)
        return normalized((sum + 128) >> 8, 2, format);
    if (format & CU2HIP_TEXEL_SIGNED)
        return normalized(sum + (((sum >> 4) * 257 + 1024) >> 11), 2, format);
    return normalized((sum * 257 + 128) >> 8, 2, format);
}

CU2HIP_TEXTURE_STEP Channels value_of_blend(const Blend &blend, unsigned format)
{
    Channels value = 0;
#pragma unroll
    for (int channel = 0; channel < 4; channel++) {
        if (channel < int(CU2HIP_CHANNELS(format)))
            value[channel] = from_bits<unsigned>(
                holds_real(channel, format) ? rounded_real(blend.real[channel], format)
                                            : rounded_fraction(blend.whole[channel], format));
    }
    return value;
}

} // namespace cu2hip

#endif
