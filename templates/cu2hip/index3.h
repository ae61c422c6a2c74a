// In CUDA, threadIdx and blockIdx are objects of type uint3, and blockDim and gridDim of type dim3.
// HIP's have only the members, so one that is used whole goes through cu2hip_index3().
#ifndef CU2HIP_INDEX3_H
#define CU2HIP_INDEX3_H

#include "hip_runtime.h"

#ifdef __HIP__
#define CU2HIP_INDEX(Triple, variable)                                                             \
    __device__ inline Triple cu2hip_index3(decltype(variable) &)                                   \
    {                                                                                              \
        return {variable.x, variable.y, variable.z};                                               \
    }

CU2HIP_INDEX(uint3, threadIdx)
CU2HIP_INDEX(uint3, blockIdx)
CU2HIP_INDEX(dim3, blockDim)
CU2HIP_INDEX(dim3, gridDim)

#undef CU2HIP_INDEX
#endif

// A program's own variable of such a name stays what it is.
template <class Own> constexpr __host__ __device__ Own &&cu2hip_index3(Own &&own)
{
    return static_cast<Own &&>(own);
}

#endif
