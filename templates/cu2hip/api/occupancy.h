/* The block size that fills a multiprocessor best. HIP's search heeds neither a kernel's launch
 * bounds nor, before 7.2, the caller's limit, and then suggests blocks that cannot be launched. */
#ifndef CU2HIP_API_OCCUPANCY_H
#define CU2HIP_API_OCCUPANCY_H

#include "common.h"

static inline hipError_t cu2hip_current_attribute(int *value, hipDeviceAttribute_t attribute)
{
    int device;
    const hipError_t status = hipGetDevice(&device);
    return status == hipSuccess ? hipDeviceGetAttribute(value, attribute, device) : status;
}

/* Counts the blocks of that size which fit on one multiprocessor. */
typedef hipError_t cu2hip_block_counter(int *blocks, int block_size, void *subject);

/* Tries the largest size and each multiple of 32 below it, and keeps what fits the most threads. */
static inline hipError_t cu2hip_fullest_block(int *grid_size, int *block_size, int bound, int limit,
                                              cu2hip_block_counter *count, void *subject)
{
    int processors, most_blocks = 0, best_size = 0;
    hipError_t status =
        grid_size && block_size && limit >= 0
            ? cu2hip_current_attribute(&processors, hipDeviceAttributeMultiprocessorCount)
            : cu2hip_fail(hipErrorInvalidValue);
    if (status != hipSuccess)
        return status;
    for (int size = limit && limit < bound ? limit : bound; size > 0; size = (size - 1) / 32 * 32) {
        int blocks;
        status = count(&blocks, size, subject);
        if (status != hipSuccess)
            return status;
        if (blocks * size > most_blocks * best_size) {
            most_blocks = blocks;
            best_size = size;
        }
    }
    *grid_size = most_blocks * processors;
    *block_size = best_size;
    return hipSuccess;
}

#ifdef __cplusplus
/* The only flag concerns NVIDIA's caches. */
template <class BytesFor, class Kernel>
static inline hipError_t
cu2hipOccupancyMaxPotentialBlockSizeVariableSMemWithFlags(int *grid_size, int *block_size,
                                                          Kernel kernel, BytesFor shared_bytes_for,
                                                          int limit = 0, unsigned = 0)
{
    struct Subject {
        const void *kernel;
        BytesFor &shared_bytes_for;

        static hipError_t count(int *blocks, int size, void *self)
        {
            Subject &subject = *static_cast<Subject *>(self);
            return hipOccupancyMaxActiveBlocksPerMultiprocessor(blocks, subject.kernel, size,
                                                                subject.shared_bytes_for(size));
        }
    } subject = {(const void *)kernel, shared_bytes_for};

    hipFuncAttributes about;
    const hipError_t status = hipFuncGetAttributes(&about, subject.kernel);
    if (status != hipSuccess)
        return status;
    return cu2hip_fullest_block(grid_size, block_size, about.maxThreadsPerBlock, limit,
                                Subject::count, &subject);
}

template <class BytesFor, class Kernel>
static inline hipError_t
cu2hipOccupancyMaxPotentialBlockSizeVariableSMem(int *grid_size, int *block_size, Kernel kernel,
                                                 BytesFor shared_bytes_for, int limit = 0)
{
    return cu2hipOccupancyMaxPotentialBlockSizeVariableSMemWithFlags(grid_size, block_size, kernel,
                                                                     shared_bytes_for, limit);
}

template <class Kernel>
static inline hipError_t
cu2hipOccupancyMaxPotentialBlockSizeWithFlags(int *grid_size, int *block_size, Kernel kernel,
                                              size_t shared_bytes = 0, int limit = 0, unsigned = 0)
{
    return cu2hipOccupancyMaxPotentialBlockSizeVariableSMem(
        grid_size, block_size, kernel, [=](int) { return shared_bytes; }, limit);
}

template <class Kernel>
static inline hipError_t
cu2hipOccupancyMaxPotentialBlockSize(int *grid_size, int *block_size, Kernel kernel,
                                     size_t shared_bytes = 0, int limit = 0)
{
    return cu2hipOccupancyMaxPotentialBlockSizeWithFlags(grid_size, block_size, kernel,
                                                         shared_bytes, limit);
}
#endif

#endif
