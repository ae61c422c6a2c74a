// rocPRIM merges short inputs by comparing masked keys, and makes the mask with a shift by the
// key's width when the bits reach the top. These comparisons take the place of its own.
#ifndef CU2HIP_CUB_RADIX_BITS_H
#define CU2HIP_CUB_RADIX_BITS_H

#include "base.h"

#include <rocprim/device/detail/device_radix_sort.hpp>

namespace cu2hip
{

template <bool is_descending, class Key> struct MaskedKeyOrder {
    Key mask;

    __host__ __device__ MaskedKeyOrder(unsigned first_bit, unsigned bit_count,
                                       rocprim::identity_decomposer = {})
        : mask(bit_count ? Key(~0ull >> (64 - bit_count) << first_bit) : Key(0))
    {
    }

    __device__ bool operator()(const Key &a, const Key &b) const
    {
        return is_descending ? Key(a & mask) > Key(b & mask) : Key(b & mask) > Key(a & mask);
    }
};

} // namespace cu2hip

// Narrower keys are widened before the shift.
#define CU2HIP_MASKED_KEY(Key)                                                                     \
    template <bool is_descending>                                                                  \
    struct rocprim::detail::radix_merge_compare<is_descending, true, Key,                          \
                                                rocprim::identity_decomposer>                      \
        : cu2hip::MaskedKeyOrder<is_descending, Key> {                                             \
        using cu2hip::MaskedKeyOrder<is_descending, Key>::MaskedKeyOrder;                          \
    };

CU2HIP_MASKED_KEY(int)
CU2HIP_MASKED_KEY(unsigned)
CU2HIP_MASKED_KEY(long)
CU2HIP_MASKED_KEY(unsigned long)
CU2HIP_MASKED_KEY(long long)
CU2HIP_MASKED_KEY(unsigned long long)
#undef CU2HIP_MASKED_KEY

#endif
