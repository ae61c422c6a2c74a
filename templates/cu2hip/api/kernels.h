/* Functions that take a kernel. CUDA's accept it under its own type, and HIP's only as a void
 * pointer. */
#ifndef CU2HIP_API_KERNELS_H
#define CU2HIP_API_KERNELS_H

#include "../config.h"
#include "common.h"

static inline hipError_t cu2hipFuncSetAttribute(const void *kernel, hipFuncAttribute attribute,
                                                int value)
{
    return hipFuncSetAttribute(kernel, attribute, value);
}

/* Programs such as CUB's ask a kernel which architecture it was compiled for. */
static inline hipError_t cu2hipFuncGetAttributes(hipFuncAttributes *attributes, const void *kernel)
{
    const hipError_t status = hipFuncGetAttributes(attributes, kernel);
    if (status == hipSuccess)
        attributes->binaryVersion = attributes->ptxVersion = CU2HIP_CUDA_LEVEL / 10;
    return status;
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
    return hipLaunchKernel(kernel, grid, block, arguments, shared_bytes, stream);
}

static inline hipError_t cu2hipLaunchCooperativeKernel(const void *kernel, dim3 grid, dim3 block,
                                                       void **arguments,
                                                       size_t shared_bytes CU2HIP_DEFAULT(0),
                                                       hipStream_t stream CU2HIP_DEFAULT(0))
{
    if (shared_bytes != (unsigned)shared_bytes)
        return hipErrorInvalidValue;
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

/* HIP's templates are ambiguous for some argument types. The only flag concerns NVIDIA's caches. */
template <class Kernel>
static inline hipError_t
cu2hipOccupancyMaxPotentialBlockSize(int *grid_size, int *block_size, Kernel kernel,
                                     size_t shared_bytes = 0, int largest_block = 0)
{
    return hipOccupancyMaxPotentialBlockSize(grid_size, block_size, (const void *)kernel,
                                             shared_bytes, largest_block);
}

template <class Kernel>
static inline hipError_t
cu2hipOccupancyMaxPotentialBlockSizeWithFlags(int *grid_size, int *block_size, Kernel kernel,
                                              size_t shared_bytes = 0, int largest_block = 0,
                                              unsigned = 0)
{
    return cu2hipOccupancyMaxPotentialBlockSize(grid_size, block_size, kernel, shared_bytes,
                                                largest_block);
}
#endif

#endif
