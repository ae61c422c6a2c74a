// <cuda/std/limits>: the host's numeric_limits, and those of half and bfloat16.
#ifndef CU2HIP_LIBCU_LIMITS_H
#define CU2HIP_LIBCU_LIMITS_H

#include "type_traits.h"

#include <limits>

namespace cu2hip
{
namespace libcu
{

// A 16-bit IEEE format. Its type need not be complete until a value is asked for.
template <typename Value, int fraction_bits>
struct small_float_limits : std::numeric_limits<float> {
    static constexpr int digits = fraction_bits + 1;
    static constexpr int digits10 = fraction_bits * 301 / 1000;
    static constexpr int max_digits10 = 2 + digits * 301 / 1000;
    static constexpr int max_exponent = 1 << (14 - fraction_bits);
    static constexpr int min_exponent = 3 - max_exponent;
    static constexpr int max_exponent10 = max_exponent * 301 / 1000;
    static constexpr int min_exponent10 = (min_exponent - 1) * 301 / 1000;

    CU2HIP_EITHER static Value(min)() noexcept
    {
        return power_of_two(min_exponent - 1);
    }
    CU2HIP_EITHER static Value(max)() noexcept
    {
        return from_bits(infinite - 1);
    }
    CU2HIP_EITHER static Value lowest() noexcept
    {
        return from_bits(0x8000 | (infinite - 1));
    }
    CU2HIP_EITHER static Value epsilon() noexcept
    {
        return power_of_two(-fraction_bits);
    }
    CU2HIP_EITHER static Value round_error() noexcept
    {
        return power_of_two(-1);
    }
    CU2HIP_EITHER static Value denorm_min() noexcept
    {
        return from_bits(1);
    }
    CU2HIP_EITHER static Value infinity() noexcept
    {
        return from_bits(infinite);
    }
    CU2HIP_EITHER static Value quiet_NaN() noexcept
    {
        return from_bits(infinite | 1 << (fraction_bits - 1));
    }
    CU2HIP_EITHER static Value signaling_NaN() noexcept
    {
        return from_bits(infinite | 1 << (fraction_bits - 2));
    }

  private:
    static constexpr int infinite = 0x7fff >> fraction_bits << fraction_bits;

    CU2HIP_EITHER static Value power_of_two(int exponent)
    {
        return from_bits((exponent + max_exponent - 1) << fraction_bits);
    }

    CU2HIP_EITHER static Value from_bits(uint16_t bits)
    {
        Value value;
        __builtin_memcpy(static_cast<void *>(&value), &bits, sizeof bits);
        return value;
    }
};

} // namespace libcu
} // namespace cu2hip

namespace cuda
{
namespace std
{

// A template of its own, which programs may specialise for their types.
template <typename Value> struct numeric_limits : ::std::numeric_limits<Value> {
};
template <typename Value> struct numeric_limits<const Value> : numeric_limits<Value> {
};
template <> struct numeric_limits<::__half> : cu2hip::libcu::small_float_limits<::__half, 10> {
};
template <>
struct numeric_limits<::cu2hip_bfloat16> : cu2hip::libcu::small_float_limits<::cu2hip_bfloat16, 7> {
};

} // namespace std
} // namespace cuda

#endif
