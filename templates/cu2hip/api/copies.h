/* Batches of copies, which HIP takes with other parameters. */
#ifndef CU2HIP_API_COPIES_H
#define CU2HIP_API_COPIES_H

#include "array_copies.h"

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

/* Fills one side of a copy whose width counts texels if either side is an array. */
static inline void cu2hip_take_operand(const hipMemcpy3DOperand *operand, hipExtent box,
                                       size_t texel_bytes, hipArray_t *array, hipPos *corner,
                                       hipPitchedPtr *memory)
{
    if (operand->type == hipMemcpyOperandTypeArray) {
        const hipOffset3D offset = operand->op.array.offset;
        *array = operand->op.array.array;
        *corner = make_hipPos(offset.x, offset.y, offset.z);
    } else {
        const size_t row = operand->op.ptr.rowLength ? operand->op.ptr.rowLength : box.width;
        const size_t rows = operand->op.ptr.layerHeight ? operand->op.ptr.layerHeight : box.height;
        *memory = make_hipPitchedPtr(operand->op.ptr.ptr, row * texel_bytes, row, rows);
    }
}

static inline hipError_t cu2hip_copy_box(const hipMemcpy3DBatchOp *given, hipStream_t stream)
{
    const hipMemcpy3DOperand *array =
        given->src.type == hipMemcpyOperandTypeArray ? &given->src : &given->dst;
    size_t bytes = 1;
    hipMemcpy3DParms copy;
    if (array->type == hipMemcpyOperandTypeArray && array->op.array.array)
        bytes = CU2HIP_TEXEL_BYTES(((const cu2hip_array *)array->op.array.array)->format);
    memset(&copy, 0, sizeof copy);
    copy.extent = given->extent;
    copy.kind = hipMemcpyDefault;
    cu2hip_take_operand(&given->src, copy.extent, bytes, &copy.srcArray, &copy.srcPos,
                        &copy.srcPtr);
    cu2hip_take_operand(&given->dst, copy.extent, bytes, &copy.dstArray, &copy.dstPos,
                        &copy.dstPtr);
    return cu2hipMemcpy3DAsync(&copy, stream);
}

static inline hipError_t cu2hipMemcpy3DBatchAsync(size_t count, struct hipMemcpy3DBatchOp *copies,
                                                  size_t *failed, unsigned long long flags,
                                                  hipStream_t stream)
{
    size_t index;
    if (!copies || flags)
        return cu2hip_fail(hipErrorInvalidValue);
    for (index = 0; index < count; index++) {
        const hipError_t status = cu2hip_copy_box(&copies[index], stream);
        if (status != hipSuccess) {
            if (failed)
                *failed = index;
            return status;
        }
    }
    return hipSuccess;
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
    return cu2hipMemcpy3DBatchAsync(count, copies, nullptr, flags, stream);
}
#endif
#endif

#endif
