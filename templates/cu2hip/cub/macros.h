// CUB's macros, with the values of the release in the CUDA that config.h presents.
#ifndef CU2HIP_CUB_MACROS_H
#define CU2HIP_CUB_MACROS_H

#include "../config.h"

#define CU2HIP_CUB_MAJOR_VERSION 2
#define CU2HIP_CUB_MINOR_VERSION 3
#define CU2HIP_CUB_SUBMINOR_VERSION 1
#define CU2HIP_CUB_PATCH_NUMBER 0
#define CU2HIP_CUB_VERSION                                                                         \
    (CU2HIP_CUB_MAJOR_VERSION * 100000 + CU2HIP_CUB_MINOR_VERSION * 100 +                          \
     CU2HIP_CUB_SUBMINOR_VERSION)

#ifdef CU2HIP_CUDA_ARCH
#define CU2HIP_CUB_PTX_ARCH CU2HIP_CUDA_ARCH
#else
#define CU2HIP_CUB_PTX_ARCH 0
#endif

#define CU2HIP_CUB_PTX_WARP_THREADS 32
#define CU2HIP_CUB_PTX_LOG_WARP_THREADS 5
#define CU2HIP_CUB_WARP_THREADS(arch) 32
#define CU2HIP_CUB_LOG_WARP_THREADS(arch) 5
#define CU2HIP_CUB_PTX_SMEM_BANKS 32
#define CU2HIP_CUB_PTX_LOG_SMEM_BANKS 5
#define CU2HIP_CUB_SMEM_BANKS(arch) 32
#define CU2HIP_CUB_LOG_SMEM_BANKS(arch) 5
#define CU2HIP_CUB_MAX_DEVICES 128

#define CU2HIP_CUB_MAX(left, right) ((right) > (left) ? (right) : (left))
#define CU2HIP_CUB_MIN(left, right) ((right) < (left) ? (right) : (left))
#define CU2HIP_CUB_QUOTIENT_FLOOR(value, unit) ((value) / (unit))
#define CU2HIP_CUB_QUOTIENT_CEILING(value, unit) (((value) + (unit) - 1) / (unit))
#define CU2HIP_CUB_ROUND_UP_NEAREST(value, unit) (CU2HIP_CUB_QUOTIENT_CEILING(value, unit) * (unit))
#define CU2HIP_CUB_ROUND_DOWN_NEAREST(value, unit) ((value) / (unit) * (unit))

#define CU2HIP_CUB_NAMESPACE_BEGIN                                                                 \
    namespace cu2hip_cub                                                                           \
    {
#define CU2HIP_CUB_NAMESPACE_END }
#define CU2HIP_CUB_NS_QUALIFIER ::cu2hip_cub
// AMD GPUs cannot launch kernels from kernels.
#define CU2HIP_CUB_RUNTIME_FUNCTION __host__

#endif
