/* Copies and fills of rows and boxes in linear memory. */
#ifndef CU2HIP_API_PITCHED_H
#define CU2HIP_API_PITCHED_H

#include "pointers.h"

/* CUDA has read a pageable source when an asynchronous copy returns. HIP reads rows later. */
static inline hipError_t cu2hip_finish_reading(hipError_t status, const void *from,
                                               hipStream_t stream)
{
    if (status != hipSuccess || !from || cu2hip_type_of_memory(from) != hipMemoryTypeUnregistered)
        return status;
    return cu2hip_is_captured(stream) ? hipSuccess : hipStreamSynchronize(stream);
}

/* A single row needs no pitch. */
static inline size_t cu2hip_pitch(size_t pitch, size_t width, size_t height)
{
    return pitch == 0 && height == 1 ? width : pitch;
}

static inline hipError_t cu2hipMemcpy2D(void *to, size_t to_pitch, const void *from,
                                        size_t from_pitch, size_t width, size_t height,
                                        hipMemcpyKind kind)
{
    return hipMemcpy2D(to, cu2hip_pitch(to_pitch, width, height), from,
                       cu2hip_pitch(from_pitch, width, height), width, height, kind);
}

static inline hipError_t cu2hipMemcpy2DAsync(void *to, size_t to_pitch, const void *from,
                                             size_t from_pitch, size_t width, size_t height,
                                             hipMemcpyKind kind,
                                             hipStream_t stream CU2HIP_DEFAULT(0))
{
    hipError_t status;
    if (!width || !height)
        return hipSuccess;
    status = hipMemcpy2DAsync(to, cu2hip_pitch(to_pitch, width, height), from,
                              cu2hip_pitch(from_pitch, width, height), width, height, kind, stream);
    return cu2hip_finish_reading(status, from, stream);
}

static inline hipError_t cu2hipMemset2DAsync(void *to, size_t pitch, int value, size_t width,
                                             size_t height, hipStream_t stream CU2HIP_DEFAULT(0))
{
    return width && height ? hipMemset2DAsync(to, pitch, value, width, height, stream) : hipSuccess;
}

static inline int cu2hip_is_empty(hipExtent box)
{
    return !box.width || !box.height || !box.depth;
}

/* HIP takes a box of whole rows for one run of bytes, even if it spares rows of each slice. */
static inline int cu2hip_slices_are_apart(hipPitchedPtr memory, hipExtent box)
{
    return box.depth > 1 && box.height < memory.ysize && box.width == memory.pitch;
}

static inline hipError_t cu2hipMemset3D(hipPitchedPtr memory, int value, hipExtent box)
{
    if (!cu2hip_slices_are_apart(memory, box))
        return hipMemset3D(memory, value, box);
    return hipMemset2D(memory.ptr, memory.pitch * memory.ysize, value, box.width * box.height,
                       box.depth);
}

static inline hipError_t cu2hipMemset3DAsync(hipPitchedPtr memory, int value, hipExtent box,
                                             hipStream_t stream CU2HIP_DEFAULT(0))
{
    if (cu2hip_is_empty(box))
        return hipSuccess;
    if (!cu2hip_slices_are_apart(memory, box))
        return hipMemset3DAsync(memory, value, box, stream);
    return hipMemset2DAsync(memory.ptr, memory.pitch * memory.ysize, value, box.width * box.height,
                            box.depth, stream);
}

#endif
