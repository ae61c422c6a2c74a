/* Functions that take a kernel. CUDA's accept it under its own type, and HIP's only as a void
 * pointer. */
#ifndef CU2HIP_API_KERNELS_H
#define CU2HIP_API_KERNELS_H

#include "../config.h"
#include "host_memory.h"

static inline hipError_t cu2hipFuncSetAttribute(const void *kernel, hipFuncAttribute attribute,
                                                int value)
{
    return hipFuncSetAttribute(kernel, attribute, value);
}

/* Programs such as CUB's ask a kernel which architecture it was compiled for. */
static inline hipError_t cu2hipFuncGetAttributes(hipFuncAttributes *attributes, const void *kernel)
{
    const hipError_t status = hipFuncGetAttributes(attributes, kernel);
    if (status != hipSuccess)
        return status;
    attributes->binaryVersion = attributes->ptxVersion = CU2HIP_CUDA_LEVEL / 10;
    if (attributes->numRegs == 0) /* Programs divide by it. */
        attributes->numRegs = 1;
    return hipSuccess;
}

static inline hipError_t cu2hipFuncSetCacheConfig(const void *kernel, hipFuncCache_t preference)
{
    return hipFuncSetCacheConfig(kernel, preference);
}

static inline hipError_t cu2hipFuncSetSharedMemConfig(const void *kernel, hipSharedMemConfig banks)
{
    return hipFuncSetSharedMemConfig(kernel, banks);
}

static inline hipError_t cu2hipFuncGetName(const char **name, const void *kernel)
{
    *name = hipKernelNameRefByPtr(kernel, 0);
    return *name ? hipSuccess : hipErrorInvalidDeviceFunction;
}

static inline hipError_t cu2hipLaunchKernel(const void *kernel, dim3 grid, dim3 block,
                                            void **arguments, size_t shared_bytes CU2HIP_DEFAULT(0),
                                            hipStream_t stream CU2HIP_DEFAULT(0))
{
    if (cu2hip_before_launch)
        cu2hip_before_launch(stream);
    return hipLaunchKernel(kernel, grid, block, arguments, shared_bytes, stream);
}

static inline hipError_t cu2hipLaunchCooperativeKernel(const void *kernel, dim3 grid, dim3 block,
                                                       void **arguments,
                                                       size_t shared_bytes CU2HIP_DEFAULT(0),
                                                       hipStream_t stream CU2HIP_DEFAULT(0))
{
    if (shared_bytes != (unsigned)shared_bytes)
        return cu2hip_fail(hipErrorInvalidValue);
    if (cu2hip_before_launch)
        cu2hip_before_launch(stream);
    return hipLaunchCooperativeKernel(kernel, grid, block, arguments, (unsigned)shared_bytes,
                                      stream);
}

#ifdef __cplusplus
template <class Kernel>
static inline hipError_t cu2hipFuncSetAttribute(Kernel *kernel, hipFuncAttribute attribute,
                                                int value)
{
    return cu2hipFuncSetAttribute((const void *)kernel, attribute, value);
}

template <class Kernel>
static inline hipError_t cu2hipFuncGetAttributes(hipFuncAttributes *attributes, Kernel *kernel)
{
    return cu2hipFuncGetAttributes(attributes, (const void *)kernel);
}

template <class Kernel>
static inline hipError_t cu2hipFuncSetCacheConfig(Kernel *kernel, hipFuncCache_t preference)
{
    return cu2hipFuncSetCacheConfig((const void *)kernel, preference);
}

template <class Kernel>
static inline hipError_t cu2hipFuncSetSharedMemConfig(Kernel *kernel, hipSharedMemConfig banks)
{
    return cu2hipFuncSetSharedMemConfig((const void *)kernel, banks);
}

template <class Kernel>
static inline hipError_t cu2hipFuncGetName(const char **name, Kernel *kernel)
{
    return cu2hipFuncGetName(name, (const void *)kernel);
}

template <class Kernel>
static inline hipError_t cu2hipLaunchKernel(Kernel *kernel, dim3 grid, dim3 block, void **arguments,
                                            size_t shared_bytes = 0, hipStream_t stream = 0)
{
    return cu2hipLaunchKernel((const void *)kernel, grid, block, arguments, shared_bytes, stream);
}

template <class Kernel>
static inline hipError_t cu2hipLaunchCooperativeKernel(Kernel *kernel, dim3 grid, dim3 block,
                                                       void **arguments, size_t shared_bytes = 0,
                                                       hipStream_t stream = 0)
{
    return cu2hipLaunchCooperativeKernel((const void *)kernel, grid, block, arguments, shared_bytes,
                                         stream);
}
#endif

#endif
