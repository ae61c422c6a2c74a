// <cuda/numeric>: integer conversions that say whether they overflowed.
#ifndef CU2HIP_LIBCU_OVERFLOW_H
#define CU2HIP_LIBCU_OVERFLOW_H

#include "numeric.h"

namespace cuda
{

template <typename Integer> struct overflow_result {
    Integer value;
    bool overflow;

    CU2HIP_EITHER constexpr explicit operator bool() const noexcept
    {
        return overflow;
    }
};

template <typename To, typename From>
CU2HIP_EITHER constexpr overflow_result<To> overflow_cast(const From &from) noexcept
{
    overflow_result<To> result{};
    result.overflow = __builtin_add_overflow(from, 0, &result.value);
    return result;
}

} // namespace cuda

#endif
