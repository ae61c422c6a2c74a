/* CUDA arrays, as linear memory with rows that have no gaps. HIP's need a texture unit. A handle
 * keeps HIP's type, so that it fits HIP's structs, but only our functions can take it. */
#ifndef CU2HIP_API_ARRAYS_H
#define CU2HIP_API_ARRAYS_H

#include "../texture/layout.h"
#include "generated/runtime.h"
#include "texture_limits.h"

#include <stdlib.h>
#include <string.h>

typedef struct cu2hip_array {
    cu2hip_image image;
    unsigned format, flags;
    hipExtent extent; /* As it was asked for: a dimension that it lacks is 0. */
    hipChannelFormatDesc channels;
    unsigned levels; /* Of a mipmapped array, whose levels follow this one; 0 within one. */
} cu2hip_array;

/* 0 if no texture has such texels. */
static inline unsigned cu2hip_format_of(hipChannelFormatDesc channels)
{
    const int bits = channels.x;
    const int count = channels.w ? 4 : channels.y ? 2 : 1;
    const int is_even = channels.y == (count > 1 ? bits : 0) &&
                        channels.z == (count > 2 ? bits : 0) &&
                        channels.w == (count > 2 ? bits : 0);
    const int is_float = channels.f == hipChannelFormatKindFloat;
    if (!is_even || (unsigned)channels.f > hipChannelFormatKindFloat ||
        !(bits == 16 || bits == 32 || (bits == 8 && !is_float)))
        return 0;
    return CU2HIP_TEXEL_SIZES(bits / 8, count) |
           (is_float                                   ? CU2HIP_TEXEL_FLOAT
            : channels.f == hipChannelFormatKindSigned ? CU2HIP_TEXEL_SIGNED
                                                       : CU2HIP_TEXEL_UNSIGNED);
}

static inline hipChannelFormatDesc cu2hip_channels(int bits, unsigned count,
                                                   hipChannelFormatKind kind)
{
    const hipChannelFormatDesc channels = {count > 4 || !count ? 0 : bits, count > 1 ? bits : 0,
                                           count > 2 ? bits : 0, count > 3 ? bits : 0, kind};
    return channels;
}

static inline int cu2hip_extent_suits(hipExtent size, unsigned flags)
{
    if (!size.width || (flags & hipArrayTextureGather && (!size.height || size.depth)))
        return 0;
    if (flags & hipArrayCubemap)
        return size.width == size.height && size.width <= CU2HIP_MOST_TEXELS_LAYERED &&
               size.depth % 6 == 0 && size.depth >= 6 &&
               size.depth <= (flags & hipArrayLayered ? CU2HIP_MOST_LAYERS * 6 : 6);
    if (flags & hipArrayLayered)
        return size.width <= CU2HIP_MOST_TEXELS_LAYERED &&
               size.height <= CU2HIP_MOST_TEXELS_LAYERED && size.depth >= 1 &&
               size.depth <= CU2HIP_MOST_LAYERS;
    if (size.depth)
        return size.height && size.width <= CU2HIP_MOST_TEXELS_3D &&
               size.height <= CU2HIP_MOST_TEXELS_3D && size.depth <= CU2HIP_MOST_TEXELS_3D;
    return size.width <= CU2HIP_MOST_TEXELS_WIDE && size.height <= CU2HIP_MOST_TEXELS_HIGH;
}

static inline size_t cu2hip_bytes_of_image(const cu2hip_image *image)
{
    return (size_t)image->pitch * image->height * image->depth;
}

static inline size_t cu2hip_halved(size_t size)
{
    return size > 1 ? size / 2 : size;
}

/* Fills in all but the address, and gives the extent of the next level. */
static inline hipExtent cu2hip_lay_out(cu2hip_array *array, hipChannelFormatDesc channels,
                                       hipExtent size, unsigned flags)
{
    array->format = cu2hip_format_of(channels);
    array->flags = flags;
    array->extent = size;
    array->channels = channels;
    array->image.pitch = (unsigned)size.width * CU2HIP_TEXEL_BYTES(array->format);
    array->image.width = (unsigned)size.width;
    array->image.height = size.height ? (unsigned)size.height : 1;
    array->image.depth = size.depth ? (unsigned)size.depth : 1;
    size.width = cu2hip_halved(size.width);
    size.height = cu2hip_halved(size.height);
    if (!(flags & (hipArrayLayered | hipArrayCubemap)))
        size.depth = cu2hip_halved(size.depth);
    return size;
}

/* As many levels as are wanted, at least one, down to a single texel at most. */
static inline hipError_t cu2hip_make_levels(cu2hip_array **made,
                                            const hipChannelFormatDesc *channels, hipExtent size,
                                            unsigned wanted, unsigned flags)
{
    cu2hip_array *levels;
    size_t bytes = 0;
    unsigned count = 0;
    void *memory;
    hipError_t status;
    if (!made || !channels || !cu2hip_extent_suits(size, flags))
        return cu2hip_fail(hipErrorInvalidValue);
    if (!cu2hip_format_of(*channels))
        return cu2hip_fail(hipErrorInvalidChannelDescriptor);
    levels = (cu2hip_array *)calloc(CU2HIP_MOST_LEVELS, sizeof *levels);
    if (!levels)
        return cu2hip_fail(hipErrorOutOfMemory);
    do {
        size = cu2hip_lay_out(&levels[count], *channels, size, flags);
        levels[count].image.address = bytes;
        bytes += (cu2hip_bytes_of_image(&levels[count].image) + 255) & ~(size_t)255;
    } while (memcmp(&size, &levels[count++].extent, sizeof size) != 0 && count < wanted);
    status = hipMalloc(&memory, bytes);
    if (status != hipSuccess) {
        free(levels);
        return status;
    }
    levels->levels = count;
    while (count-- > 0)
        levels[count].image.address += (size_t)memory;
    *made = levels;
    return hipSuccess;
}

static inline hipError_t cu2hip_free_levels(cu2hip_array *levels)
{
    const hipError_t status = levels ? hipFree((void *)(size_t)levels->image.address) : hipSuccess;
    free(levels);
    return status;
}

static inline hipError_t cu2hipMalloc3DArray(hipArray_t *array,
                                             const hipChannelFormatDesc *channels, hipExtent size,
                                             unsigned flags CU2HIP_DEFAULT(0))
{
    cu2hip_array *made = NULL;
    const hipError_t status = cu2hip_make_levels(array ? &made : NULL, channels, size, 1, flags);
    if (made)
        *array = (hipArray_t)made;
    return status;
}

static inline hipError_t cu2hipMallocArray(hipArray_t *array, const hipChannelFormatDesc *channels,
                                           size_t width, size_t height CU2HIP_DEFAULT(0),
                                           unsigned flags CU2HIP_DEFAULT(0))
{
    const hipExtent size = {width, height, 0};
    return cu2hipMalloc3DArray(array, channels, size, flags);
}

/* A level belongs to its mipmapped array. */
static inline hipError_t cu2hipFreeArray(hipArray_t array)
{
    cu2hip_array *ours = (cu2hip_array *)array;
    return ours && ours->levels ? cu2hip_free_levels(ours) : hipSuccess;
}

/* The handle is that of a header, so that the first level is no array that can be freed. */
typedef struct cu2hip_mipmaps {
    cu2hip_array *levels;
    unsigned count;
} cu2hip_mipmaps;

static inline hipError_t cu2hipMallocMipmappedArray(hipMipmappedArray_t *array,
                                                    const hipChannelFormatDesc *channels,
                                                    hipExtent size, unsigned levels,
                                                    unsigned flags CU2HIP_DEFAULT(0))
{
    cu2hip_mipmaps *made = (cu2hip_mipmaps *)malloc(sizeof *made);
    const hipError_t status =
        made ? cu2hip_make_levels(array ? &made->levels : NULL, channels, size, levels, flags)
             : cu2hip_fail(hipErrorOutOfMemory);
    if (status != hipSuccess) {
        free(made);
        return status;
    }
    made->count = made->levels->levels;
    made->levels->levels = 0;
    *array = (hipMipmappedArray_t)made;
    return hipSuccess;
}

static inline hipError_t cu2hipFreeMipmappedArray(hipMipmappedArray_t array)
{
    const hipError_t status =
        array ? cu2hip_free_levels(((cu2hip_mipmaps *)array)->levels) : hipSuccess;
    free(array);
    return status;
}

static inline hipError_t
cu2hipGetMipmappedArrayLevel(hipArray_t *array, hipMipmappedArray_const_t from, unsigned level)
{
    const cu2hip_mipmaps *mipmaps = (const cu2hip_mipmaps *)from;
    if (!mipmaps)
        return cu2hip_fail(hipErrorInvalidHandle);
    if (!array || level >= mipmaps->count)
        return cu2hip_fail(hipErrorInvalidValue);
    *array = (hipArray_t)&mipmaps->levels[level];
    return hipSuccess;
}

static inline hipError_t cu2hipArrayGetInfo(hipChannelFormatDesc *channels, hipExtent *size,
                                            unsigned *flags, hipArray_const_t array)
{
    const cu2hip_array *ours = (const cu2hip_array *)array;
    if (!ours)
        return cu2hip_fail(hipErrorInvalidHandle);
    if (channels)
        *channels = ours->channels;
    if (size)
        *size = ours->extent;
    if (flags)
        *flags = ours->flags;
    return hipSuccess;
}

static inline hipError_t cu2hipGetChannelDesc(hipChannelFormatDesc *channels,
                                              hipArray_const_t array)
{
    return channels ? cu2hipArrayGetInfo(channels, NULL, NULL, array)
                    : cu2hip_fail(hipErrorInvalidValue);
}

static inline hipError_t
cu2hipDeviceGetTexture1DLinearMaxWidth(size_t *width, const hipChannelFormatDesc *channels,
                                       int device)
{
    (void)device;
    if (!width || !channels)
        return cu2hip_fail(hipErrorInvalidValue);
    *width = CU2HIP_MOST_LINEAR_TEXELS;
    return cu2hip_format_of(*channels) ? hipSuccess : cu2hip_fail(hipErrorInvalidChannelDescriptor);
}

#endif
