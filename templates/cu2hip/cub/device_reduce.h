// CUB's reductions call an operator that need not be const, and hipCUB's call it as if it were.
#ifndef CU2HIP_CUB_DEVICE_REDUCE_H
#define CU2HIP_CUB_DEVICE_REDUCE_H

#include "base.h"

#include <hipcub/device/device_reduce.hpp>
#include <hipcub/device/device_segmented_reduce.hpp>

namespace cu2hip
{

template <class Operator> struct Unconstrained {
    mutable Operator call;

    template <class... Operands>
    __host__ __device__ auto operator()(Operands &&...operands) const
        -> decltype(call(static_cast<Operands &&>(operands)...))
    {
        return call(static_cast<Operands &&>(operands)...);
    }
};

} // namespace cu2hip

namespace cu2hip_cub
{

struct DeviceReduce : hipcub::DeviceReduce {
    template <class In, class Out, class Combine, class Value, class Count, class... Rest>
    static hipError_t Reduce(void *scratch, size_t &bytes, In in, Out out, Count count,
                             Combine combine, Value initial, hipStream_t stream = 0, Rest...)
    {
        return hipcub::DeviceReduce::Reduce(scratch, bytes, in, out, count,
                                            cu2hip::Unconstrained<Combine>{combine}, initial,
                                            stream);
    }

    template <class In, class Out, class Combine, class Transform, class Value, class Count>
    static hipError_t TransformReduce(void *scratch, size_t &bytes, In in, Out out, Count count,
                                      Combine combine, Transform transform, Value initial,
                                      hipStream_t stream = 0)
    {
        return hipcub::DeviceReduce::TransformReduce(
            scratch, bytes, in, out, count, cu2hip::Unconstrained<Combine>{combine},
            cu2hip::Unconstrained<Transform>{transform}, initial, stream);
    }
};

struct DeviceSegmentedReduce : hipcub::DeviceSegmentedReduce {
    template <class In, class Out, class Offsets, class Combine, class Value, class... Rest>
    static hipError_t Reduce(void *scratch, size_t &bytes, In in, Out out, int segments,
                             Offsets begins, Offsets ends, Combine combine, Value initial,
                             hipStream_t stream = 0, Rest...)
    {
        return hipcub::DeviceSegmentedReduce::Reduce(scratch, bytes, in, out, segments, begins,
                                                     ends, cu2hip::Unconstrained<Combine>{combine},
                                                     initial, stream);
    }
};

} // namespace cu2hip_cub

#endif
