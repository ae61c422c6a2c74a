/* Copies that HIP lacks, or takes with other parameters. */
#ifndef CU2HIP_API_COPIES_H
#define CU2HIP_API_COPIES_H

#include "common.h"

static inline hipError_t
cu2hipMemcpy2DArrayToArray(hipArray_t to, size_t to_x, size_t to_y, hipArray_const_t from,
                           size_t from_x, size_t from_y, size_t width, size_t height,
                           hipMemcpyKind kind CU2HIP_DEFAULT(hipMemcpyDeviceToDevice))
{
    return hipMemcpy2DArrayToArray(to, to_x, to_y, from, from_x, from_y, width, height, kind);
}

CU2HIP_ALLOW_DEPRECATED

/* HIP has only the synchronous forms, which keep the stream's order once it has drained. */
static inline hipError_t cu2hipMemcpyToArrayAsync(hipArray_t to, size_t to_x, size_t to_y,
                                                  const void *from, size_t size, hipMemcpyKind kind,
                                                  hipStream_t stream CU2HIP_DEFAULT(0))
{
    const hipError_t status = hipStreamSynchronize(stream);
    return status == hipSuccess ? hipMemcpyToArray(to, to_x, to_y, from, size, kind) : status;
}

static inline hipError_t cu2hipMemcpyFromArrayAsync(void *to, hipArray_const_t from, size_t from_x,
                                                    size_t from_y, size_t size, hipMemcpyKind kind,
                                                    hipStream_t stream CU2HIP_DEFAULT(0))
{
    const hipError_t status = hipStreamSynchronize(stream);
    return status == hipSuccess ? hipMemcpyFromArray(to, from, from_x, from_y, size, kind) : status;
}

CU2HIP_END_ALLOW_DEPRECATED

/* The attributes of a batch, which only ROCm 7 declares, are hints and looser orders. */
#if HIP_VERSION >= 70200000
static inline hipError_t cu2hipMemcpyBatchAsync(void *const *to, void *const *from,
                                                const size_t *sizes, size_t count,
                                                hipMemcpyAttributes *attributes, size_t *firsts,
                                                size_t attribute_count, size_t *failed,
                                                hipStream_t stream)
{
    return hipMemcpyBatchAsync((void **)to, (void **)from, (size_t *)sizes, count, attributes,
                               firsts, attribute_count, failed, stream);
}

static inline hipError_t cu2hipMemcpy3DBatchAsync(size_t count, struct hipMemcpy3DBatchOp *copies,
                                                  size_t *failed, unsigned long long flags,
                                                  hipStream_t stream)
{
    return hipMemcpy3DBatchAsync(count, copies, failed, flags, stream);
}

#ifdef __cplusplus
/* CUDA 13 no longer says which copy failed. */
template <class To, class From>
static inline hipError_t cu2hipMemcpyBatchAsync(To *const *to, From *const *from,
                                                const size_t *sizes, size_t count,
                                                hipMemcpyAttributes *attributes, size_t *firsts,
                                                size_t attribute_count, hipStream_t stream)
{
    size_t failed;
    return cu2hipMemcpyBatchAsync((void *const *)to, (void *const *)from, sizes, count, attributes,
                                  firsts, attribute_count, &failed, stream);
}

template <class To, class From>
static inline hipError_t cu2hipMemcpyBatchAsync(To *const *to, From *const *from,
                                                const size_t *sizes, size_t count,
                                                hipMemcpyAttributes attributes, hipStream_t stream)
{
    size_t first = 0;
    return cu2hipMemcpyBatchAsync(to, from, sizes, count, &attributes, &first, 1, stream);
}

static inline hipError_t cu2hipMemcpy3DBatchAsync(size_t count, hipMemcpy3DBatchOp *copies,
                                                  unsigned long long flags, hipStream_t stream)
{
    size_t failed;
    return hipMemcpy3DBatchAsync(count, copies, &failed, flags, stream);
}
#endif
#endif

#endif
