/* The driver API's arrays, and its copies of rows and boxes, which may lie in one. */
#ifndef CU2HIP_API_DRIVER_ARRAYS_H
#define CU2HIP_API_DRIVER_ARRAYS_H

#include "array_copies.h"
#include "driver_result.h"

/* The low two bits of an integer format give its width. */
static inline hipChannelFormatDesc cu2hip_channels_of_driver(hipArray_Format format, unsigned count)
{
    if (format == HIP_AD_FORMAT_HALF || format == HIP_AD_FORMAT_FLOAT)
        return cu2hip_channels(format == HIP_AD_FORMAT_HALF ? 16 : 32, count,
                               hipChannelFormatKindFloat);
    if (format >= HIP_AD_FORMAT_SIGNED_INT8 && format <= HIP_AD_FORMAT_SIGNED_INT32)
        return cu2hip_channels(8 << (format & 3), count, hipChannelFormatKindSigned);
    return cu2hip_channels(format <= HIP_AD_FORMAT_UNSIGNED_INT32 ? 4 << format : 0, count,
                           hipChannelFormatKindUnsigned);
}

static inline hipArray_Format cu2hip_driver_format(unsigned format)
{
    const unsigned bytes = CU2HIP_CHANNEL_BYTES(format);
    if (format & CU2HIP_TEXEL_FLOAT)
        return bytes == 2 ? HIP_AD_FORMAT_HALF : HIP_AD_FORMAT_FLOAT;
    return (hipArray_Format)(bytes / 2 + (format & CU2HIP_TEXEL_SIGNED
                                              ? HIP_AD_FORMAT_SIGNED_INT8
                                              : HIP_AD_FORMAT_UNSIGNED_INT8));
}

static inline cu2hipDrvResult cu2hipDrvArray3DCreate(hipArray_t *array,
                                                     const HIP_ARRAY3D_DESCRIPTOR *shape)
{
    hipChannelFormatDesc channels;
    if (!shape)
        return CU2HIP_DRV_ERROR_INVALID_VALUE;
    channels = cu2hip_channels_of_driver(shape->Format, shape->NumChannels);
    return cu2hipDrvResultFrom(cu2hipMalloc3DArray(
        array, &channels, make_hipExtent(shape->Width, shape->Height, shape->Depth), shape->Flags));
}

static inline cu2hipDrvResult cu2hipDrvArrayCreate(hipArray_t *array,
                                                   const HIP_ARRAY_DESCRIPTOR *shape)
{
    if (shape) {
        const HIP_ARRAY3D_DESCRIPTOR whole = {shape->Width,  shape->Height,      0,
                                              shape->Format, shape->NumChannels, 0};
        return cu2hipDrvArray3DCreate(array, &whole);
    }
    return CU2HIP_DRV_ERROR_INVALID_VALUE;
}

static inline cu2hipDrvResult cu2hipDrvMipmappedArrayCreate(hipMipmappedArray_t *array,
                                                            const HIP_ARRAY3D_DESCRIPTOR *shape,
                                                            unsigned levels)
{
    hipChannelFormatDesc channels;
    if (!shape)
        return CU2HIP_DRV_ERROR_INVALID_VALUE;
    channels = cu2hip_channels_of_driver(shape->Format, shape->NumChannels);
    return cu2hipDrvResultFrom(cu2hipMallocMipmappedArray(
        array, &channels, make_hipExtent(shape->Width, shape->Height, shape->Depth), levels,
        shape->Flags));
}

static inline cu2hipDrvResult cu2hipDrvArrayDestroy(hipArray_t array)
{
    return array ? cu2hipDrvResultFrom(cu2hipFreeArray(array)) : CU2HIP_DRV_ERROR_INVALID_HANDLE;
}

static inline cu2hipDrvResult cu2hipDrvMipmappedArrayDestroy(hipMipmappedArray_t array)
{
    return array ? cu2hipDrvResultFrom(cu2hipFreeMipmappedArray(array))
                 : CU2HIP_DRV_ERROR_INVALID_HANDLE;
}

static inline cu2hipDrvResult
cu2hipDrvMipmappedArrayGetLevel(hipArray_t *array, hipMipmappedArray_t from, unsigned level)
{
    return cu2hipDrvResultFrom(cu2hipGetMipmappedArrayLevel(array, from, level));
}

static inline cu2hipDrvResult cu2hipDrvArray3DGetDescriptor(HIP_ARRAY3D_DESCRIPTOR *shape,
                                                            hipArray_t array)
{
    const cu2hip_array *ours = (const cu2hip_array *)array;
    if (!shape || !ours)
        return ours ? CU2HIP_DRV_ERROR_INVALID_VALUE : CU2HIP_DRV_ERROR_INVALID_HANDLE;
    shape->Width = ours->extent.width;
    shape->Height = ours->extent.height;
    shape->Depth = ours->extent.depth;
    shape->Format = cu2hip_driver_format(ours->format);
    shape->NumChannels = CU2HIP_CHANNELS(ours->format);
    shape->Flags = ours->flags;
    return CU2HIP_DRV_SUCCESS;
}

static inline cu2hipDrvResult cu2hipDrvArrayGetDescriptor(HIP_ARRAY_DESCRIPTOR *shape,
                                                          hipArray_t array)
{
    HIP_ARRAY3D_DESCRIPTOR whole;
    const cu2hipDrvResult result = cu2hipDrvArray3DGetDescriptor(shape ? &whole : NULL, array);
    if (result == CU2HIP_DRV_SUCCESS) {
        const HIP_ARRAY_DESCRIPTOR plane = {whole.Width, whole.Height, whole.Format,
                                            whole.NumChannels};
        *shape = plane;
    }
    return result;
}

/* ---- Runs of bytes ---- */

static inline cu2hipDrvResult cu2hipDrvMemcpyHtoA(hipArray_t to, size_t offset, const void *from,
                                                  size_t size)
{
    return cu2hipDrvResultFrom(cu2hipMemcpyToArray(to, offset, 0, from, size, hipMemcpyDefault));
}

static inline cu2hipDrvResult cu2hipDrvMemcpyHtoAAsync(hipArray_t to, size_t offset,
                                                       const void *from, size_t size,
                                                       hipStream_t stream)
{
    return cu2hipDrvResultFrom(
        cu2hipMemcpyToArrayAsync(to, offset, 0, from, size, hipMemcpyDefault, stream));
}

static inline cu2hipDrvResult cu2hipDrvMemcpyAtoH(void *to, hipArray_t from, size_t offset,
                                                  size_t size)
{
    return cu2hipDrvResultFrom(cu2hipMemcpyFromArray(to, from, offset, 0, size, hipMemcpyDefault));
}

static inline cu2hipDrvResult cu2hipDrvMemcpyAtoHAsync(void *to, hipArray_t from, size_t offset,
                                                       size_t size, hipStream_t stream)
{
    return cu2hipDrvResultFrom(
        cu2hipMemcpyFromArrayAsync(to, from, offset, 0, size, hipMemcpyDefault, stream));
}

static inline cu2hipDrvResult cu2hipDrvMemcpyDtoA(hipArray_t to, size_t offset,
                                                  cu2hipDrvDeviceptr from, size_t size)
{
    return cu2hipDrvMemcpyHtoA(to, offset, (const void *)from, size);
}

static inline cu2hipDrvResult cu2hipDrvMemcpyAtoD(cu2hipDrvDeviceptr to, hipArray_t from,
                                                  size_t offset, size_t size)
{
    return cu2hipDrvMemcpyAtoH((void *)to, from, offset, size);
}

static inline cu2hipDrvResult cu2hipDrvMemcpyAtoA(hipArray_t to, size_t to_offset, hipArray_t from,
                                                  size_t from_offset, size_t size)
{
    return cu2hipDrvResultFrom(
        cu2hipMemcpyArrayToArray(to, to_offset, 0, from, from_offset, 0, size, hipMemcpyDefault));
}

/* ---- Rows and boxes ---- */

/* Puts an array's memory in its place, unless the far corner of the box lies outside. */
static inline int cu2hip_lower_driver_side(hipMemoryType *type, hipArray_t *array,
                                           hipDeviceptr_t *memory, size_t *pitch, size_t *height,
                                           hipPos end)
{
    const cu2hip_image *image = (const cu2hip_image *)*array;
    if (*type != hipMemoryTypeArray)
        return 1;
    if (!image || end.x > image->pitch || end.y > image->height || end.z > image->depth)
        return 0;
    *type = hipMemoryTypeDevice;
    *array = NULL;
    *memory = (void *)(size_t)image->address;
    *pitch = image->pitch;
    *height = image->height;
    return 1;
}

#define CU2HIP_LOWER_SIDE(copy, side, height, far_z)                                               \
    cu2hip_lower_driver_side(&(copy)->side##MemoryType, &(copy)->side##Array,                      \
                             &(copy)->side##Device, &(copy)->side##Pitch, height,                  \
                             make_hipPos((copy)->side##XInBytes + (copy)->WidthInBytes,            \
                                         (copy)->side##Y + (copy)->Height, far_z))

/* As cu2hip_lowered(). */
static inline hip_Memcpy2D *cu2hip_lowered_rows(const CU2HIP_DRV_MEMCPY2D *given,
                                                hip_Memcpy2D *copy)
{
    size_t height;
    if (!given)
        return NULL;
    memcpy(copy, given, sizeof *copy);
    return CU2HIP_LOWER_SIDE(copy, src, &height, 1) && CU2HIP_LOWER_SIDE(copy, dst, &height, 1)
               ? copy
               : NULL;
}

static inline HIP_MEMCPY3D *cu2hip_lowered_box(const CU2HIP_DRV_MEMCPY3D *given, HIP_MEMCPY3D *copy)
{
    if (!given)
        return NULL;
    memcpy(copy, given, sizeof *copy);
    return CU2HIP_LOWER_SIDE(copy, src, &copy->srcHeight, copy->srcZ + copy->Depth) &&
                   CU2HIP_LOWER_SIDE(copy, dst, &copy->dstHeight, copy->dstZ + copy->Depth)
               ? copy
               : NULL;
}

#undef CU2HIP_LOWER_SIDE

static inline const void *cu2hip_host_source(hipMemoryType type, const void *host,
                                             hipDeviceptr_t unified)
{
    return type == hipMemoryTypeHost ? host : type == hipMemoryTypeUnified ? unified : NULL;
}

static inline cu2hipDrvResult cu2hipDrvMemcpy2D(const CU2HIP_DRV_MEMCPY2D *given)
{
    hip_Memcpy2D copy;
    return cu2hip_lowered_rows(given, &copy) ? cu2hipDrvResultFrom(hipMemcpyParam2D(&copy))
                                             : CU2HIP_DRV_ERROR_INVALID_VALUE;
}

static inline cu2hipDrvResult cu2hipDrvMemcpy2DUnaligned(const CU2HIP_DRV_MEMCPY2D *given)
{
    return cu2hipDrvMemcpy2D(given);
}

static inline cu2hipDrvResult cu2hipDrvMemcpy2DAsync(const CU2HIP_DRV_MEMCPY2D *given,
                                                     hipStream_t stream)
{
    hip_Memcpy2D copy;
    if (!cu2hip_lowered_rows(given, &copy))
        return CU2HIP_DRV_ERROR_INVALID_VALUE;
    return cu2hipDrvResultFrom(cu2hip_finish_reading(
        hipMemcpyParam2DAsync(&copy, cu2hip_meant_stream(stream)),
        cu2hip_host_source(copy.srcMemoryType, copy.srcHost, copy.srcDevice), stream));
}

static inline cu2hipDrvResult cu2hipDrvMemcpy3D(const CU2HIP_DRV_MEMCPY3D *given)
{
    HIP_MEMCPY3D copy;
    return cu2hip_lowered_box(given, &copy) ? cu2hipDrvResultFrom(hipDrvMemcpy3D(&copy))
                                            : CU2HIP_DRV_ERROR_INVALID_VALUE;
}

#define CU2HIP_TAKE_SIDE(box, copy, side)                                                          \
    (box).side##Pos = make_hipPos((copy).side##XInBytes, (copy).side##Y, (copy).side##Z);          \
    (box).side##Ptr = make_hipPitchedPtr(                                                          \
        (copy).side##MemoryType == hipMemoryTypeHost ? (void *)(copy).side##Host                   \
                                                     : (copy).side##Device,                        \
        (copy).side##Pitch, (copy).side##Pitch, (copy).side##Height)

/* HIP's twin would copy at once during a capture, so that gets the runtime's form. */
static inline cu2hipDrvResult cu2hipDrvMemcpy3DAsync(const CU2HIP_DRV_MEMCPY3D *given,
                                                     hipStream_t stream)
{
    HIP_MEMCPY3D copy;
    hipMemcpy3DParms box;
    if (!cu2hip_lowered_box(given, &copy))
        return CU2HIP_DRV_ERROR_INVALID_VALUE;
    if (!cu2hip_is_captured(stream))
        return cu2hipDrvResultFrom(cu2hip_finish_reading(
            hipDrvMemcpy3DAsync(&copy, cu2hip_meant_stream(stream)),
            cu2hip_host_source(copy.srcMemoryType, copy.srcHost, copy.srcDevice), stream));
    memset(&box, 0, sizeof box);
    CU2HIP_TAKE_SIDE(box, copy, src);
    CU2HIP_TAKE_SIDE(box, copy, dst);
    box.extent = make_hipExtent(copy.WidthInBytes, copy.Height, copy.Depth);
    box.kind = hipMemcpyDefault;
    return cu2hipDrvResultFrom(cu2hipMemcpy3DAsync(&box, stream));
}

#undef CU2HIP_TAKE_SIDE

static inline cu2hipDrvResult
cu2hipDrvGraphAddMemcpyNode(hipGraphNode_t *node, hipGraph_t graph, const hipGraphNode_t *before,
                            size_t count, const CU2HIP_DRV_MEMCPY3D *given, hipCtx_t context)
{
    HIP_MEMCPY3D copy;
    return cu2hipDrvResultFrom(hipDrvGraphAddMemcpyNode(node, graph, before, count,
                                                        cu2hip_lowered_box(given, &copy), context));
}

static inline cu2hipDrvResult cu2hipDrvGraphMemcpyNodeSetParams(hipGraphNode_t node,
                                                                const CU2HIP_DRV_MEMCPY3D *given)
{
    HIP_MEMCPY3D copy;
    return cu2hipDrvResultFrom(
        hipDrvGraphMemcpyNodeSetParams(node, cu2hip_lowered_box(given, &copy)));
}

static inline cu2hipDrvResult
cu2hipDrvGraphExecMemcpyNodeSetParams(hipGraphExec_t graph, hipGraphNode_t node,
                                      const CU2HIP_DRV_MEMCPY3D *given, hipCtx_t context)
{
    HIP_MEMCPY3D copy;
    return cu2hip_lowered_box(given, &copy)
               ? cu2hipDrvResultFrom(
                     hipDrvGraphExecMemcpyNodeSetParams(graph, node, &copy, context))
               : CU2HIP_DRV_ERROR_INVALID_VALUE;
}

#endif
