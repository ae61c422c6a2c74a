// The bases of the fp8, fp6 and fp4 classes. A Codec has the `width` of a value in a packed word,
// `encode` for float and double, and `decode`.
#ifndef CU2HIP_FLOAT16_NARROW_TYPES_H
#define CU2HIP_FLOAT16_NARROW_TYPES_H

#include "../bfloat16.h"
#include "../round_mode.h"

namespace cu2hip
{

// The classes round to nearest and saturate.
template <class Format, int packed_width = 8> struct SaturatingCodec {
    static constexpr int width = packed_width;
    template <class Float> static CU2HIP_ANYWHERE unsigned encode(Float x)
    {
        return cu2hip::encode<Format>(x, Round::rn, true);
    }
    static CU2HIP_ANYWHERE float decode(unsigned code)
    {
        return cu2hip::decode<Format>(code);
    }
};

#define CU2HIP_TO_INTEGER(Integer)                                                                 \
    CU2HIP_ANYWHERE explicit operator Integer() const                                              \
    {                                                                                              \
        return to_integer<Integer>(float(*this), Round::rz);                                       \
    }

#define CU2HIP_BOTH_WAYS(Integer)                                                                  \
    CU2HIP_ANYWHERE explicit Narrow(Integer x) : Narrow(sticky_float(x)) {}                        \
    CU2HIP_TO_INTEGER(Integer)

template <class Codec> struct Narrow {
    unsigned char __x;

    Narrow() = default;
    CU2HIP_ANYWHERE explicit Narrow(float x) : __x(static_cast<unsigned char>(Codec::encode(x))) {}
    CU2HIP_ANYWHERE explicit Narrow(double x) : __x(static_cast<unsigned char>(Codec::encode(x))) {}
    CU2HIP_ANYWHERE explicit Narrow(__half x) : Narrow(widened(x)) {}
    CU2HIP_ANYWHERE explicit Narrow(cu2hip_bfloat16 x) : Narrow(widened(x)) {}

    CU2HIP_ANYWHERE explicit operator float() const
    {
        return Codec::decode(__x);
    }
    CU2HIP_ANYWHERE explicit operator double() const
    {
        return float(*this);
    }
    CU2HIP_ANYWHERE explicit operator bool() const
    {
        return float(*this) != 0;
    }
    CU2HIP_ANYWHERE explicit operator __half() const
    {
        return narrowed<__half>(float(*this));
    }
    CU2HIP_ANYWHERE explicit operator cu2hip_bfloat16() const
    {
        return narrowed<cu2hip_bfloat16>(float(*this));
    }

    CU2HIP_TO_INTEGER(char)
    CU2HIP_TO_INTEGER(signed char)
    CU2HIP_TO_INTEGER(unsigned char)
    CU2HIP_BOTH_WAYS(short)
    CU2HIP_BOTH_WAYS(unsigned short)
    CU2HIP_BOTH_WAYS(int)
    CU2HIP_BOTH_WAYS(unsigned)
    CU2HIP_BOTH_WAYS(long)
    CU2HIP_BOTH_WAYS(unsigned long)
    CU2HIP_BOTH_WAYS(long long)
    CU2HIP_BOTH_WAYS(unsigned long long)
};

#undef CU2HIP_TO_INTEGER
#undef CU2HIP_BOTH_WAYS

template <class Codec, class Float> CU2HIP_ANYWHERE unsigned encode_two(Float low, Float high)
{
    return Codec::encode(low) | Codec::encode(high) << Codec::width;
}

template <class Codec> CU2HIP_ANYWHERE float decode_part(unsigned word, int index)
{
    return Codec::decode(word >> index * Codec::width & ((1u << Codec::width) - 1));
}

template <class Codec, class Word> struct Narrow2 {
    Word __x;

    Narrow2() = default;
    CU2HIP_ANYWHERE explicit Narrow2(float2 v) : __x(Word(encode_two<Codec, float>(v.x, v.y))) {}
    CU2HIP_ANYWHERE explicit Narrow2(double2 v) : __x(Word(encode_two<Codec, double>(v.x, v.y))) {}
    CU2HIP_ANYWHERE explicit Narrow2(__half2 v) : Narrow2(__half22float2(v)) {}
    CU2HIP_ANYWHERE explicit Narrow2(cu2hip_bfloat162 v) : Narrow2(cu2hip_bfloat1622float2(v)) {}

    CU2HIP_ANYWHERE explicit operator float2() const
    {
        return make_float2(decode_part<Codec>(__x, 0), decode_part<Codec>(__x, 1));
    }
    CU2HIP_ANYWHERE explicit operator __half2() const
    {
        return __float22half2_rn(operator float2());
    }
    CU2HIP_ANYWHERE explicit operator cu2hip_bfloat162() const
    {
        return cu2hip_float22bfloat162_rn(operator float2());
    }
};

template <class Codec, class Word> struct Narrow4 {
    Word __x;

    Narrow4() = default;
    // From float4, double4 or one of its aligned kin.
    template <class Vector, class = decltype(Vector::w)>
    CU2HIP_ANYWHERE explicit Narrow4(const Vector &v)
        : __x(Word(encode_two<Codec>(v.x, v.y) | encode_two<Codec>(v.z, v.w) << 2 * Codec::width))
    {
    }
    CU2HIP_ANYWHERE explicit Narrow4(__half2 low, __half2 high) : Narrow4(joined(low, high)) {}
    CU2HIP_ANYWHERE explicit Narrow4(cu2hip_bfloat162 low, cu2hip_bfloat162 high)
        : Narrow4(joined(low, high))
    {
    }

    CU2HIP_ANYWHERE explicit operator float4() const
    {
        return make_float4(decode_part<Codec>(__x, 0), decode_part<Codec>(__x, 1),
                           decode_part<Codec>(__x, 2), decode_part<Codec>(__x, 3));
    }

  private:
    template <class Pair> static CU2HIP_ANYWHERE float4 joined(Pair low, Pair high)
    {
        return make_float4(widened(low.x), widened(low.y), widened(high.x), widened(high.y));
    }
};

CU2HIP_ANYWHERE float raw_half_value(cu2hip_half_raw raw)
{
    return widened(from_bits<__half>(raw));
}

CU2HIP_ANYWHERE float raw_bfloat16_value(cu2hip_bfloat16_raw raw)
{
    return decode<FormatBfloat16>(raw.x);
}

} // namespace cu2hip

#define CU2HIP_NARROW_CLASS(name, ...)                                                             \
    struct name : cu2hip::__VA_ARGS__ {                                                            \
        using Base = cu2hip::__VA_ARGS__;                                                          \
        using Base::Base;                                                                          \
    };

// The classes of one, two and four values, such as cu2hip_fp8x2_e4m3.
#define CU2HIP_NARROW_CLASSES(family, format, Codec)                                               \
    CU2HIP_NARROW_CLASS(cu2hip_##family##_##format, Narrow<cu2hip::Codec>)                         \
    CU2HIP_NARROW_CLASS(cu2hip_##family##x2_##format,                                              \
                        Narrow2<cu2hip::Codec, cu2hip_##family##x2_storage_t>)                     \
    CU2HIP_NARROW_CLASS(cu2hip_##family##x4_##format,                                              \
                        Narrow4<cu2hip::Codec, cu2hip_##family##x4_storage_t>)

// The conversions into a family from each wider type, given cu2hip::encode_<family>(x, first,
// second), whose last two parameters have the types First and Second.
#define CU2HIP_NARROW_CONVERSIONS(family, width, First, Second, bfloat_pair)                       \
    CU2HIP_NARROW_FROM(family, width, First, Second, double, double2, double, double2, double)     \
    CU2HIP_NARROW_FROM(family, width, First, Second, float, float2, float, float2, float)          \
    CU2HIP_NARROW_FROM(family, width, First, Second, halfraw, halfraw2, cu2hip_half_raw,           \
                       cu2hip_half2_raw, cu2hip::raw_half_value)                                   \
    CU2HIP_NARROW_FROM(family, width, First, Second, bfloat16raw, bfloat_pair,                     \
                       cu2hip_bfloat16_raw, cu2hip_bfloat162_raw, cu2hip::raw_bfloat16_value)

#define CU2HIP_NARROW_FROM(family, width, First, Second, one, two, One, Two, value)                \
    CU2HIP_ANYWHERE unsigned char cu2hip_cvt_##one##_to_##family(One x, First first,               \
                                                                 Second second)                    \
    {                                                                                              \
        return static_cast<unsigned char>(cu2hip::encode_##family(value(x), first, second));       \
    }                                                                                              \
    CU2HIP_ANYWHERE cu2hip_##family##x2_storage_t cu2hip_cvt_##two##_to_##family##x2(              \
        Two v, First first, Second second)                                                         \
    {                                                                                              \
        return static_cast<cu2hip_##family##x2_storage_t>(                                         \
            cu2hip_cvt_##one##_to_##family(One{v.x}, first, second) |                              \
            cu2hip_cvt_##one##_to_##family(One{v.y}, first, second) << width);                     \
    }

// The conversions of a family to half, given cu2hip::decode_<family>(code, format).
#define CU2HIP_NARROW_TO_HALF(family, width)                                                       \
    CU2HIP_ANYWHERE cu2hip_half_raw cu2hip_cvt_##family##_to_halfraw(                              \
        cu2hip_##family##_storage_t x, cu2hip_##family##_interpretation_t format)                  \
    {                                                                                              \
        return cu2hip::narrowed<__half>(cu2hip::decode_##family(x, format));                       \
    }                                                                                              \
    CU2HIP_ANYWHERE cu2hip_half2_raw cu2hip_cvt_##family##x2_to_halfraw2(                          \
        cu2hip_##family##x2_storage_t x, cu2hip_##family##_interpretation_t format)                \
    {                                                                                              \
        return __floats2half2_rn(cu2hip::decode_##family(x, format),                               \
                                 cu2hip::decode_##family(x >> width, format));                     \
    }

#endif
