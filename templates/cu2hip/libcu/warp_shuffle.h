// <cuda/warp>: shuffles of any type, which also say whether the source lane was in range.
#ifndef CU2HIP_LIBCU_WARP_SHUFFLE_H
#define CU2HIP_LIBCU_WARP_SHUFFLE_H
#ifdef __HIP__

#include "../warp.h"
#include "base.h"

namespace cuda
{
namespace device
{

template <typename Value> struct warp_shuffle_result {
    Value data;
    bool pred;

    __device__ operator Value() const
    {
        return data;
    }
};

// The width comes as a template argument or as a last argument, with or without a mask before it.
#define CU2HIP_LIBCU_SHUFFLE(name, move, in_range)                                                 \
    template <int width = 32, typename Value>                                                      \
    CU2HIP_LANE_FUNCTION warp_shuffle_result<Value> name(const Value &value, int operand,          \
                                                         uint32_t = cu2hip::full_mask,             \
                                                         std::integral_constant<int, width> = {})  \
    {                                                                                              \
        const int lane = static_cast<int>(cu2hip::lane_id());                                      \
        return {cu2hip::move(value, operand, width), in_range};                                    \
    }                                                                                              \
    template <int width, typename Value>                                                           \
    CU2HIP_LANE_FUNCTION warp_shuffle_result<Value> name(const Value &value, int operand,          \
                                                         std::integral_constant<int, width>)       \
    {                                                                                              \
        return name<width>(value, operand);                                                        \
    }

CU2HIP_LIBCU_SHUFFLE(warp_shuffle_idx, shuffle, lane >= 0)
CU2HIP_LIBCU_SHUFFLE(warp_shuffle_up, shuffle_up, lane % width >= operand)
CU2HIP_LIBCU_SHUFFLE(warp_shuffle_down, shuffle_down, lane % width + operand < width)
CU2HIP_LIBCU_SHUFFLE(warp_shuffle_xor, shuffle_xor, (lane ^ operand) <= (lane | (width - 1)))
#undef CU2HIP_LIBCU_SHUFFLE

} // namespace device
} // namespace cuda

#endif // __HIP__
#endif
