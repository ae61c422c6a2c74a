// Conversions between integers, float and double that round and saturate as PTX's cvt does.
// HIP's are C++ casts, which are undefined for a value out of range.
#ifndef CU2HIP_CONVERT_H
#define CU2HIP_CONVERT_H

#include "rounding.h"

namespace cu2hip
{

template <class Integer> struct IntegerRange {
    static constexpr bool is_signed = Integer(-1) < Integer(1);
    static constexpr unsigned long long top_bit = 1ull << (8 * sizeof(Integer) - 1);
    static constexpr Integer lowest = is_signed ? Integer(top_bit) : Integer(0);
    static constexpr Integer highest = Integer(~lowest);
    // highest + 1, which unlike highest is exact in every floating type.
    static constexpr float end = float(top_bit) * (is_signed ? 1 : 2);
};

// NaN gives 0, or the top bit alone if either type has 64 bits.
template <class Integer, class Float> CU2HIP_ANYWHERE Integer to_integer(Float x, Round mode)
{
    typedef IntegerRange<Integer> Range;
    const Float whole = Ieee<Float>::whole(x, mode);
    const Float raised = greater(Float(Range::lowest), whole);
    const bool too_high = raised >= Float(Range::end);
    // Masks instead of choices, which the compiler would turn into branches.
    const Integer value =
        static_cast<Integer>(too_high ? 0 : raised) | (Range::highest & -Integer(too_high));
    const Integer nan_mask = -Integer(whole != whole);
    const Integer for_nan =
        Integer(sizeof(Integer) == 8 || sizeof(Float) == 8 ? Range::top_bit : 0);
    return (value & ~nan_mask) | (for_nan & nan_mask);
}

template <class Float, class Integer> CU2HIP_ANYWHERE Float from_integer(Integer x, Round mode)
{
    const Float nearest = static_cast<Float>(x);
    const bool past_range = nearest >= Float(IntegerRange<Integer>::end);
    return redirect(nearest, past_range ? -1 : order(x, static_cast<Integer>(nearest)), mode);
}

CU2HIP_ANYWHERE float to_float(double x, Round mode)
{
    const float nearest = static_cast<float>(x);
    return redirect(nearest, order(x, static_cast<double>(nearest)), mode);
}

// A float that rounds to any format of at most 22 bits as x does: its last bit is set if it is
// not exact.
template <class Integer> CU2HIP_ANYWHERE float sticky_float(Integer x)
{
    const float inner = from_integer<float>(x, Round::rz);
    return from_bits<float>(from_bits<unsigned>(inner) | (static_cast<Integer>(inner) != x));
}

} // namespace cu2hip

#define CU2HIP_TO_INTEGER(Float, name, Integer, mode)                                              \
    CU2HIP_ANYWHERE Integer cu2hip_##Float##2##name##_##mode(Float x)                              \
    {                                                                                              \
        return cu2hip::to_integer<Integer>(x, cu2hip::Round::mode);                                \
    }
#define CU2HIP_TO_INTEGERS(Float, mode)                                                            \
    CU2HIP_TO_INTEGER(Float, int, int, mode)                                                       \
    CU2HIP_TO_INTEGER(Float, uint, unsigned, mode)                                                 \
    CU2HIP_TO_INTEGER(Float, ll, long long, mode)                                                  \
    CU2HIP_TO_INTEGER(Float, ull, unsigned long long, mode)
#define CU2HIP_IN_MODE(mode) CU2HIP_TO_INTEGERS(float, mode) CU2HIP_TO_INTEGERS(double, mode)

CU2HIP_EACH_ROUNDING(CU2HIP_IN_MODE)

#undef CU2HIP_TO_INTEGER
#undef CU2HIP_TO_INTEGERS
#undef CU2HIP_IN_MODE

#endif
