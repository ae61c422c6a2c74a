/* Copies to and from arrays, and of boxes that may lie in one. Each becomes a copy of linear
 * memory. */
#ifndef CU2HIP_API_ARRAY_COPIES_H
#define CU2HIP_API_ARRAY_COPIES_H

#include "arrays.h"
#include "pitched.h"
#include "transfers.h"

/* Where a copy starts in an array, or why it cannot. */
typedef struct cu2hip_span {
    hipError_t status;
    char *start;
    size_t pitch;
} cu2hip_span;

/* `across` is the direction that has the array on its side of the copy. */
static inline cu2hip_span cu2hip_rows_of(hipArray_const_t array, size_t x, size_t y, size_t width,
                                         size_t height, hipMemcpyKind kind, hipMemcpyKind across)
{
    const cu2hip_image *image = (const cu2hip_image *)array;
    cu2hip_span span = {hipSuccess, NULL, 0};
    if (!image)
        span.status = cu2hip_fail(hipErrorInvalidHandle);
    else if (kind != across && kind != hipMemcpyDeviceToDevice && kind != hipMemcpyDefault)
        span.status = cu2hip_fail(hipErrorInvalidMemcpyDirection);
    else if (x > image->pitch || width > image->pitch - x || y > image->height ||
             height > image->height - y)
        span.status = cu2hip_fail(hipErrorInvalidValue);
    if (span.status == hipSuccess) {
        span.start = (char *)(size_t)image->address + y * image->pitch + x;
        span.pitch = image->pitch;
    }
    return span;
}

/* A run of bytes goes on in the next row. */
static inline cu2hip_span cu2hip_run_of(hipArray_const_t array, size_t x, size_t y, size_t size,
                                        hipMemcpyKind kind, hipMemcpyKind across)
{
    cu2hip_span span = cu2hip_rows_of(array, x, y, 0, 1, kind, across);
    if (span.status == hipSuccess &&
        size > (((const cu2hip_image *)array)->height - y) * span.pitch - x)
        span.status = cu2hip_fail(hipErrorInvalidValue);
    return span;
}

static inline hipError_t cu2hipMemcpy2DToArray(hipArray_t array, size_t x, size_t y,
                                               const void *from, size_t pitch, size_t width,
                                               size_t height, hipMemcpyKind kind)
{
    const cu2hip_span to = cu2hip_rows_of(array, x, y, width, height, kind, hipMemcpyHostToDevice);
    return to.status != hipSuccess
               ? to.status
               : cu2hipMemcpy2D(to.start, to.pitch, from, pitch, width, height, kind);
}

static inline hipError_t cu2hipMemcpy2DToArrayAsync(hipArray_t array, size_t x, size_t y,
                                                    const void *from, size_t pitch, size_t width,
                                                    size_t height, hipMemcpyKind kind,
                                                    hipStream_t stream CU2HIP_DEFAULT(0))
{
    const cu2hip_span to = cu2hip_rows_of(array, x, y, width, height, kind, hipMemcpyHostToDevice);
    return to.status != hipSuccess
               ? to.status
               : cu2hipMemcpy2DAsync(to.start, to.pitch, from, pitch, width, height, kind, stream);
}

static inline hipError_t cu2hipMemcpy2DFromArray(void *to, size_t pitch, hipArray_const_t array,
                                                 size_t x, size_t y, size_t width, size_t height,
                                                 hipMemcpyKind kind)
{
    const cu2hip_span from =
        cu2hip_rows_of(array, x, y, width, height, kind, hipMemcpyDeviceToHost);
    return from.status != hipSuccess
               ? from.status
               : cu2hipMemcpy2D(to, pitch, from.start, from.pitch, width, height, kind);
}

static inline hipError_t cu2hipMemcpy2DFromArrayAsync(void *to, size_t pitch,
                                                      hipArray_const_t array, size_t x, size_t y,
                                                      size_t width, size_t height,
                                                      hipMemcpyKind kind,
                                                      hipStream_t stream CU2HIP_DEFAULT(0))
{
    const cu2hip_span from =
        cu2hip_rows_of(array, x, y, width, height, kind, hipMemcpyDeviceToHost);
    return from.status != hipSuccess ? from.status
                                     : cu2hipMemcpy2DAsync(to, pitch, from.start, from.pitch, width,
                                                           height, kind, stream);
}

static inline hipError_t
cu2hipMemcpy2DArrayToArray(hipArray_t to, size_t to_x, size_t to_y, hipArray_const_t array,
                           size_t x, size_t y, size_t width, size_t height,
                           hipMemcpyKind kind CU2HIP_DEFAULT(hipMemcpyDeviceToDevice))
{
    const cu2hip_span from = cu2hip_rows_of(array, x, y, width, height, kind, hipMemcpyDefault);
    return from.status != hipSuccess
               ? from.status
               : cu2hipMemcpy2DToArray(to, to_x, to_y, from.start, from.pitch, width, height, kind);
}

static inline hipError_t cu2hipMemcpyToArray(hipArray_t array, size_t x, size_t y, const void *from,
                                             size_t size, hipMemcpyKind kind)
{
    const cu2hip_span to = cu2hip_run_of(array, x, y, size, kind, hipMemcpyHostToDevice);
    return to.status != hipSuccess ? to.status : hipMemcpy(to.start, from, size, kind);
}

static inline hipError_t cu2hipMemcpyToArrayAsync(hipArray_t array, size_t x, size_t y,
                                                  const void *from, size_t size, hipMemcpyKind kind,
                                                  hipStream_t stream CU2HIP_DEFAULT(0))
{
    const cu2hip_span to = cu2hip_run_of(array, x, y, size, kind, hipMemcpyHostToDevice);
    return to.status != hipSuccess ? to.status
                                   : cu2hipMemcpyAsync(to.start, from, size, kind, stream);
}

static inline hipError_t cu2hipMemcpyFromArray(void *to, hipArray_const_t array, size_t x, size_t y,
                                               size_t size, hipMemcpyKind kind)
{
    const cu2hip_span from = cu2hip_run_of(array, x, y, size, kind, hipMemcpyDeviceToHost);
    return from.status != hipSuccess ? from.status : hipMemcpy(to, from.start, size, kind);
}

static inline hipError_t cu2hipMemcpyFromArrayAsync(void *to, hipArray_const_t array, size_t x,
                                                    size_t y, size_t size, hipMemcpyKind kind,
                                                    hipStream_t stream CU2HIP_DEFAULT(0))
{
    const cu2hip_span from = cu2hip_run_of(array, x, y, size, kind, hipMemcpyDeviceToHost);
    return from.status != hipSuccess ? from.status
                                     : cu2hipMemcpyAsync(to, from.start, size, kind, stream);
}

static inline hipError_t
cu2hipMemcpyArrayToArray(hipArray_t to, size_t to_x, size_t to_y, hipArray_const_t array, size_t x,
                         size_t y, size_t size,
                         hipMemcpyKind kind CU2HIP_DEFAULT(hipMemcpyDeviceToDevice))
{
    const cu2hip_span from = cu2hip_run_of(array, x, y, size, kind, hipMemcpyDefault);
    return from.status != hipSuccess ? from.status
                                     : cu2hipMemcpyToArray(to, to_x, to_y, from.start, size, kind);
}

/* ---- Boxes ---- */

/* Puts an array's memory in its place. Gives the size of its texels, 0 for no array, or -1 if the
 * box does not fit. */
static inline int cu2hip_lower_side(hipArray_t *array, hipPos *corner, hipPitchedPtr *memory,
                                    hipExtent box)
{
    const cu2hip_array *ours = (const cu2hip_array *)*array;
    if (!ours)
        return 0;
    if (memory->ptr || corner->x + box.width > ours->image.width ||
        corner->y + box.height > ours->image.height || corner->z + box.depth > ours->image.depth)
        return -1;
    *array = NULL;
    corner->x *= CU2HIP_TEXEL_BYTES(ours->format);
    memory->ptr = (void *)(size_t)ours->image.address;
    memory->pitch = memory->xsize = ours->image.pitch;
    memory->ysize = ours->image.height;
    return (int)CU2HIP_TEXEL_BYTES(ours->format);
}

/* The same copy without arrays, in `lowered`. Null, which HIP refuses, if there is no such copy. */
static inline hipMemcpy3DParms *cu2hip_lowered(const hipMemcpy3DParms *copy,
                                               hipMemcpy3DParms *lowered)
{
    int from, to;
    if (!copy)
        return NULL;
    *lowered = *copy;
    from = cu2hip_lower_side(&lowered->srcArray, &lowered->srcPos, &lowered->srcPtr, copy->extent);
    to = cu2hip_lower_side(&lowered->dstArray, &lowered->dstPos, &lowered->dstPtr, copy->extent);
    if (from < 0 || to < 0 || (from && to && from != to))
        return NULL;
    lowered->extent.width *= from ? from : to ? to : 1;
    return lowered;
}

static inline hipError_t cu2hipMemcpy3D(const hipMemcpy3DParms *copy)
{
    hipMemcpy3DParms lowered;
    return hipMemcpy3D(cu2hip_lowered(copy, &lowered));
}

static inline hipError_t cu2hipMemcpy3DAsync(const hipMemcpy3DParms *copy,
                                             hipStream_t stream CU2HIP_DEFAULT(0))
{
    hipMemcpy3DParms lowered;
    hipError_t status;
    if (copy && cu2hip_is_empty(copy->extent))
        return hipSuccess;
    status = hipMemcpy3DAsync(cu2hip_lowered(copy, &lowered), stream);
    return cu2hip_finish_reading(status, copy ? copy->srcPtr.ptr : NULL, stream);
}

static inline hipError_t cu2hipGraphAddMemcpyNode(hipGraphNode_t *node, hipGraph_t graph,
                                                  const hipGraphNode_t *before, size_t count,
                                                  const hipMemcpy3DParms *copy)
{
    hipMemcpy3DParms lowered;
    return hipGraphAddMemcpyNode(node, graph, before, count, cu2hip_lowered(copy, &lowered));
}

static inline hipError_t cu2hipGraphMemcpyNodeSetParams(hipGraphNode_t node,
                                                        const hipMemcpy3DParms *copy)
{
    hipMemcpy3DParms lowered;
    return hipGraphMemcpyNodeSetParams(node, cu2hip_lowered(copy, &lowered));
}

static inline hipError_t cu2hipGraphExecMemcpyNodeSetParams(hipGraphExec_t graph,
                                                            hipGraphNode_t node,
                                                            const hipMemcpy3DParms *copy)
{
    hipMemcpy3DParms lowered;
    return hipGraphExecMemcpyNodeSetParams(graph, node, cu2hip_lowered(copy, &lowered));
}

/* ROCm 6 lacks it. Addresses are unified, so the devices need not be named. */
typedef struct cu2hipMemcpy3DPeerParms {
    hipArray_t srcArray;
    hipPos srcPos;
    hipPitchedPtr srcPtr;
    int srcDevice;
    hipArray_t dstArray;
    hipPos dstPos;
    hipPitchedPtr dstPtr;
    int dstDevice;
    hipExtent extent;
} cu2hipMemcpy3DPeerParms;

static inline hipError_t cu2hipMemcpy3DPeerAsync(const cu2hipMemcpy3DPeerParms *peers,
                                                 hipStream_t stream CU2HIP_DEFAULT(0))
{
    if (peers) {
        const hipMemcpy3DParms copy = {peers->srcArray, peers->srcPos,   peers->srcPtr,
                                       peers->dstArray, peers->dstPos,   peers->dstPtr,
                                       peers->extent,   hipMemcpyDefault};
        return cu2hipMemcpy3DAsync(&copy, stream);
    }
    return cu2hip_fail(hipErrorInvalidValue);
}

static inline hipError_t cu2hipMemcpy3DPeer(const cu2hipMemcpy3DPeerParms *peers)
{
    const hipError_t status = cu2hipMemcpy3DPeerAsync(peers, 0);
    return status == hipSuccess ? hipStreamSynchronize(0) : status;
}

#endif
