/* The texture references of CUDA 11. A reference is a variable on both sides; binding it makes an
 * object, and gives the device's copy its handle. */
#ifndef CU2HIP_API_TEXTURE_REFERENCES_H
#define CU2HIP_API_TEXTURE_REFERENCES_H

#include "texture_objects.h"

/* The reference owns the object from now on, and the one that it had ends. */
static inline hipError_t cu2hip_hand_over(const textureReference *given,
                                          cu2hipTextureObject_t object)
{
    textureReference *reference = (textureReference *)given;
    const cu2hipTextureObject_t old = (size_t)reference->textureObject;
    hipError_t status;
    reference->textureObject = (hipTextureObject_t)(size_t)object;
    status = hipMemcpyToSymbol((const void *)reference, &object, sizeof object,
                               offsetof(textureReference, textureObject), hipMemcpyHostToDevice);
    cu2hip_ignore(cu2hipDestroyTextureObject(old));
    return status;
}

static inline hipError_t cu2hip_bind(size_t *offset, const textureReference *reference,
                                     const hipResourceDesc *resource)
{
    cu2hipTextureDesc how;
    cu2hipTextureObject_t object;
    hipError_t status;
    if (!reference)
        return cu2hip_fail(hipErrorInvalidValue);
    memset(&how, 0, sizeof how);
    memcpy(how.addressMode, reference->addressMode, sizeof how.addressMode);
    if (resource->resType != hipResourceTypeLinear)
        how.filterMode = reference->filterMode;
    how.readMode = reference->readMode;
    how.sRGB = reference->sRGB;
    how.normalizedCoords = reference->normalized;
    how.mipmapFilterMode = reference->mipmapFilterMode;
    how.mipmapLevelBias = reference->mipmapLevelBias;
    how.minMipmapLevelClamp = reference->minMipmapLevelClamp;
    how.maxMipmapLevelClamp = reference->maxMipmapLevelClamp;
    status = cu2hipCreateTextureObject(&object, resource, &how, NULL);
    if (offset)
        *offset = 0;
    return status == hipSuccess ? cu2hip_hand_over(reference, object) : status;
}

static inline hipError_t cu2hipBindTexture(size_t *offset, const textureReference *reference,
                                           const void *memory, const hipChannelFormatDesc *channels,
                                           size_t size CU2HIP_DEFAULT(0xffffffffu))
{
    hipResourceDesc resource;
    if (!channels)
        return cu2hip_fail(hipErrorInvalidChannelDescriptor);
    resource.resType = hipResourceTypeLinear;
    resource.res.linear.devPtr = (void *)memory;
    resource.res.linear.desc = *channels;
    resource.res.linear.sizeInBytes = size;
    /* The default size means the rest of the allocation. */
    if (size == 0xffffffffu) {
        void *start;
        const hipError_t status = hipMemGetAddressRange(&start, &size, (void *)memory);
        if (status != hipSuccess)
            return status;
        resource.res.linear.sizeInBytes = size - (size_t)((const char *)memory - (char *)start);
    }
    return cu2hip_bind(offset, reference, &resource);
}

static inline hipError_t cu2hipBindTexture2D(size_t *offset, const textureReference *reference,
                                             const void *memory,
                                             const hipChannelFormatDesc *channels, size_t width,
                                             size_t height, size_t pitch)
{
    hipResourceDesc resource;
    if (!channels)
        return cu2hip_fail(hipErrorInvalidChannelDescriptor);
    resource.resType = hipResourceTypePitch2D;
    resource.res.pitch2D.devPtr = (void *)memory;
    resource.res.pitch2D.desc = *channels;
    resource.res.pitch2D.width = width;
    resource.res.pitch2D.height = height;
    resource.res.pitch2D.pitchInBytes = pitch;
    return cu2hip_bind(offset, reference, &resource);
}

/* An array knows its channels. */
static inline hipError_t cu2hipBindTextureToArray(const textureReference *reference,
                                                  hipArray_const_t array,
                                                  const hipChannelFormatDesc *channels)
{
    hipResourceDesc resource;
    (void)channels;
    resource.resType = hipResourceTypeArray;
    resource.res.array.array = (hipArray_t)array;
    return cu2hip_bind(NULL, reference, &resource);
}

static inline hipError_t cu2hipBindTextureToMipmappedArray(const textureReference *reference,
                                                           hipMipmappedArray_const_t array,
                                                           const hipChannelFormatDesc *channels)
{
    hipResourceDesc resource;
    (void)channels;
    resource.resType = hipResourceTypeMipmappedArray;
    resource.res.mipmap.mipmap = (hipMipmappedArray_t)array;
    return cu2hip_bind(NULL, reference, &resource);
}

/* The object stays until the next binding, since a kernel that uses it may still run. */
static inline hipError_t cu2hipUnbindTexture(const textureReference *reference)
{
    return reference ? hipSuccess : cu2hip_fail(hipErrorInvalidValue);
}

static inline hipError_t cu2hipGetTextureAlignmentOffset(size_t *offset,
                                                         const textureReference *reference)
{
    if (!offset || !reference)
        return cu2hip_fail(hipErrorInvalidValue);
    *offset = 0;
    return reference->textureObject ? hipSuccess : cu2hip_fail(cu2hipErrorInvalidTextureBinding);
}

static inline hipError_t cu2hipGetTextureReference(const textureReference **reference,
                                                   const void *symbol)
{
    if (!reference || !symbol)
        return cu2hip_fail(hipErrorInvalidValue);
    *reference = (const textureReference *)symbol;
    return hipSuccess;
}

#ifdef __cplusplus
extern "C++" {
static inline hipError_t cu2hipBindTexture(size_t *offset, const textureReference &reference,
                                           const void *memory, const hipChannelFormatDesc &channels,
                                           size_t size = 0xffffffffu)
{
    return cu2hipBindTexture(offset, &reference, memory, &channels, size);
}

static inline hipError_t cu2hipBindTexture(size_t *offset, const textureReference &reference,
                                           const void *memory, size_t size = 0xffffffffu)
{
    return cu2hipBindTexture(offset, reference, memory, reference.channelDesc, size);
}

static inline hipError_t cu2hipBindTexture2D(size_t *offset, const textureReference &reference,
                                             const void *memory,
                                             const hipChannelFormatDesc &channels, size_t width,
                                             size_t height, size_t pitch)
{
    return cu2hipBindTexture2D(offset, &reference, memory, &channels, width, height, pitch);
}

static inline hipError_t cu2hipBindTexture2D(size_t *offset, const textureReference &reference,
                                             const void *memory, size_t width, size_t height,
                                             size_t pitch)
{
    return cu2hipBindTexture2D(offset, reference, memory, reference.channelDesc, width, height,
                               pitch);
}

static inline hipError_t cu2hipBindTextureToArray(const textureReference &reference,
                                                  hipArray_const_t array,
                                                  const hipChannelFormatDesc &channels = {})
{
    return cu2hipBindTextureToArray(&reference, array, &channels);
}

static inline hipError_t
cu2hipBindTextureToMipmappedArray(const textureReference &reference,
                                  hipMipmappedArray_const_t array,
                                  const hipChannelFormatDesc &channels = {})
{
    return cu2hipBindTextureToMipmappedArray(&reference, array, &channels);
}

static inline hipError_t cu2hipUnbindTexture(const textureReference &reference)
{
    return cu2hipUnbindTexture(&reference);
}

static inline hipError_t cu2hipGetTextureAlignmentOffset(size_t *offset,
                                                         const textureReference &reference)
{
    return cu2hipGetTextureAlignmentOffset(offset, &reference);
}
}
#endif

#endif
