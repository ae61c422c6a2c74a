// The base of a 16-bit floating class with the constructors, conversions and operators that CUDA
// gives its own, so that overloads resolve as they do there.
#ifndef CU2HIP_FLOAT16_SCALAR_H
#define CU2HIP_FLOAT16_SCALAR_H

#include "../convert.h"
#include "../small_float.h"

namespace cu2hip
{

template <class Format> CU2HIP_ANYWHERE unsigned short nearest_code(float x)
{
    return static_cast<unsigned short>(encode<Format>(x));
}

template <> CU2HIP_ANYWHERE unsigned short nearest_code<FormatBfloat16>(float x)
{
    return nearest_bfloat16(x);
}

// What is left of the class under __CUDA_NO_HALF_CONVERSIONS__ or its bfloat16 counterpart.
template <class Raw> class Float16Storage
{
  public:
    Float16Storage() = default;
    CU2HIP_ANYWHERE constexpr Float16Storage(const Raw &raw) : code(raw.x) {}
    CU2HIP_ANYWHERE operator Raw() const
    {
        return Raw{code};
    }
    CU2HIP_ANYWHERE operator Raw() const volatile
    {
        return Raw{code};
    }

  protected:
    unsigned short code;
};

#define CU2HIP_FROM_INTEGER(Integer)                                                               \
    CU2HIP_ANYWHERE Float16(Integer x) : Float16(sticky_float(x)) {}

#define CU2HIP_TO_INTEGER(Integer)                                                                 \
    CU2HIP_ANYWHERE operator Integer() const                                                       \
    {                                                                                              \
        return to_integer<Integer>(decode<Format>(this->code), Round::rz);                         \
    }

#define CU2HIP_BOTH_WAYS(Integer) CU2HIP_FROM_INTEGER(Integer) CU2HIP_TO_INTEGER(Integer)

template <class Format, class Raw> class Float16 : public Float16Storage<Raw>
{
  public:
    Float16() = default;
    CU2HIP_ANYWHERE constexpr Float16(const Raw &raw) : Float16Storage<Raw>(raw) {}
    CU2HIP_ANYWHERE Float16(float x)
    {
        this->code = nearest_code<Format>(x);
    }
    CU2HIP_ANYWHERE Float16(double x)
    {
        this->code = static_cast<unsigned short>(encode<Format>(x));
    }

    CU2HIP_ANYWHERE operator float() const
    {
        return decode<Format>(this->code);
    }
    CU2HIP_ANYWHERE constexpr operator bool() const
    {
        return (this->code & 0x7fff) != 0;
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

#undef CU2HIP_FROM_INTEGER
#undef CU2HIP_TO_INTEGER
#undef CU2HIP_BOTH_WAYS

} // namespace cu2hip

// Members that a class cannot inherit. Taking a Raw, they let a volatile object be assigned.
#define CU2HIP_FLOAT16_ASSIGNMENT(Scalar, Raw)                                                     \
    CU2HIP_ANYWHERE Scalar &operator=(const Raw &raw)                                              \
    {                                                                                              \
        code = raw.x;                                                                              \
        return *this;                                                                              \
    }                                                                                              \
    CU2HIP_ANYWHERE void operator=(const Raw &raw) volatile                                        \
    {                                                                                              \
        code = raw.x;                                                                              \
    }

// The members of a pair of Scalars.
#define CU2HIP_FLOAT16_PAIR(Pair, PairRaw, Scalar, Raw)                                            \
    Scalar x, y;                                                                                   \
    Pair() = default;                                                                              \
    CU2HIP_ANYWHERE constexpr Pair(const Scalar &low, const Scalar &high) : x(low), y(high) {}     \
    CU2HIP_ANYWHERE constexpr Pair(const PairRaw &raw) : x(Raw{raw.x}), y(Raw{raw.y}) {}           \
    CU2HIP_ANYWHERE operator PairRaw() const                                                       \
    {                                                                                              \
        return cu2hip::from_bits<PairRaw>(*this);                                                  \
    }

#endif
