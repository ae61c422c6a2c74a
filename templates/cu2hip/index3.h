// In CUDA uint3 and dim3 convert to each other, and threadIdx and its kin are one of the two.
// HIP's uint3 takes none of them, so such a value passes through a type that is both.
#ifndef CU2HIP_INDEX3_H
#define CU2HIP_INDEX3_H

#include "platform.h"

#include <hip/hip_runtime.h>

namespace cu2hip
{

struct Index3 : uint3 {
    __host__ __device__ Index3(unsigned first, unsigned second, unsigned third)
        : uint3(make_uint3(first, second, third))
    {
    }

    __host__ __device__ operator dim3() const
    {
        return dim3(x, y, z);
    }
};

} // namespace cu2hip

template <class Triple>
__host__ __device__ inline cu2hip::Index3 cu2hip_index3(const Triple &triple)
{
    return cu2hip::Index3(triple.x, triple.y, triple.z);
}

#endif
