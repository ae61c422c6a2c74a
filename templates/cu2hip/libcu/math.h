// <cuda/std/cmath>, <cuda/std/numbers> and <cuda/cmath>. HIP's compiler already gives <cmath>
// device overloads.
#ifndef CU2HIP_LIBCU_MATH_H
#define CU2HIP_LIBCU_MATH_H

#include "bit.h"
#include "limits.h"

#include <algorithm>
#include <cmath>

namespace cuda
{
namespace std
{

template <typename Real> CU2HIP_EITHER constexpr Real lerp(Real from, Real to, Real part) noexcept
{
    if ((from <= 0 && to >= 0) || (from >= 0 && to <= 0))
        return part * to + (1 - part) * from;
    if (part == 1)
        return to;
    // Rounding must not carry the result across the end point.
    const Real between = from + part * (to - from);
    const bool beyond = (part > 1) == (to > from);
    return (beyond ? to < between : between < to) ? between : to;
}

// The host's clamp holds an assertion that kernels cannot call.
template <typename Value, typename Less>
CU2HIP_EITHER constexpr const Value &clamp(const Value &value, const Value &low, const Value &high,
                                           Less less)
{
    return less(value, low) ? low : less(high, value) ? high : value;
}

template <typename Value>
CU2HIP_EITHER constexpr const Value &clamp(const Value &value, const Value &low, const Value &high)
{
    return value < low ? low : high < value ? high : value;
}

namespace numbers
{

#define CU2HIP_NUMBER(name, digits)                                                                \
    template <typename Real> constexpr Real name##_v = static_cast<Real>(digits);                  \
    constexpr double name = digits
CU2HIP_NUMBER(e, 2.718281828459045235);
CU2HIP_NUMBER(log2e, 1.442695040888963407);
CU2HIP_NUMBER(log10e, 0.434294481903251828);
CU2HIP_NUMBER(pi, 3.141592653589793238);
CU2HIP_NUMBER(inv_pi, 0.318309886183790672);
CU2HIP_NUMBER(inv_sqrtpi, 0.564189583547756287);
CU2HIP_NUMBER(ln2, 0.693147180559945309);
CU2HIP_NUMBER(ln10, 2.302585092994045684);
CU2HIP_NUMBER(sqrt2, 1.414213562373095049);
CU2HIP_NUMBER(sqrt3, 1.732050807568877294);
CU2HIP_NUMBER(inv_sqrt3, 0.577350269189625765);
CU2HIP_NUMBER(egamma, 0.577215664901532861);
CU2HIP_NUMBER(phi, 1.618033988749894848);
#undef CU2HIP_NUMBER

} // namespace numbers
} // namespace std

// Unary plus turns an enumerator into its integer.
template <typename Value, typename Step>
CU2HIP_EITHER constexpr auto ceil_div(Value value, Step step) noexcept
{
    using Common = std::common_type_t<decltype(+value), decltype(+step)>;
    const Common dividend = static_cast<Common>(value), divisor = static_cast<Common>(step);
    return static_cast<Common>(dividend / divisor + (dividend % divisor != 0));
}

template <typename Value, typename Step>
CU2HIP_EITHER constexpr auto round_up(Value value, Step step) noexcept
{
    return cuda::ceil_div(value, step) * step;
}

template <typename Value, typename Step>
CU2HIP_EITHER constexpr auto round_down(Value value, Step step) noexcept
{
    return value / step * step;
}

template <typename Integer> CU2HIP_EITHER constexpr int ilog2(Integer value) noexcept
{
    return std::bit_width(static_cast<std::make_unsigned_t<Integer>>(value)) - 1;
}

template <typename Integer> CU2HIP_EITHER constexpr int ilog10(Integer value) noexcept
{
    int digits = 0;
    for (; value >= 10; value /= 10)
        digits++;
    return digits;
}

} // namespace cuda

#endif
