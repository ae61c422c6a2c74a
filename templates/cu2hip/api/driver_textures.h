/* The driver API's texture and surface objects, over the runtime's. */
#ifndef CU2HIP_API_DRIVER_TEXTURES_H
#define CU2HIP_API_DRIVER_TEXTURES_H

#include "driver_arrays.h"
#include "texture_objects.h"

#define CU2HIP_DRV_TRSF_DISABLE_TRILINEAR_OPTIMIZATION 0x20
#define CU2HIP_DRV_TRSF_SEAMLESS_CUBEMAP 0x40

static inline hipResourceDesc cu2hip_resource_of_driver(const CU2HIP_DRV_RESOURCE_DESC *given)
{
    hipResourceDesc resource;
    memset(&resource, 0, sizeof resource);
    resource.resType = (hipResourceType)given->resType;
    if (given->resType == HIP_RESOURCE_TYPE_LINEAR) {
        resource.res.linear.devPtr = (void *)given->res.linear.devPtr;
        resource.res.linear.desc =
            cu2hip_channels_of_driver(given->res.linear.format, given->res.linear.numChannels);
        resource.res.linear.sizeInBytes = given->res.linear.sizeInBytes;
    } else if (given->resType == HIP_RESOURCE_TYPE_PITCH2D) {
        resource.res.pitch2D.devPtr = (void *)given->res.pitch2D.devPtr;
        resource.res.pitch2D.desc =
            cu2hip_channels_of_driver(given->res.pitch2D.format, given->res.pitch2D.numChannels);
        resource.res.pitch2D.width = given->res.pitch2D.width;
        resource.res.pitch2D.height = given->res.pitch2D.height;
        resource.res.pitch2D.pitchInBytes = given->res.pitch2D.pitchInBytes;
    } else {
        resource.res.array.array = given->res.array.hArray;
    }
    return resource;
}

/* The driver normalizes whatever can be, unless it is told not to. */
static inline cu2hipTextureDesc cu2hip_sampling_of_driver(const HIP_TEXTURE_DESC *given,
                                                          const hipResourceDesc *resource,
                                                          const HIP_RESOURCE_VIEW_DESC *view)
{
    cu2hip_made_texture trial;
    cu2hipTextureDesc how;
    unsigned format;
    memset(&trial, 0, sizeof trial);
    trial.resource = *resource;
    cu2hip_ignore(cu2hip_take_resource(&trial));
    format = view && view->format ? cu2hip_format_of_view(view->format) : trial.texture.format;
    memcpy(how.addressMode, given->addressMode, sizeof how.addressMode);
    memcpy(how.borderColor, given->borderColor, sizeof how.borderColor);
    how.readMode = given->flags & HIP_TRSF_READ_AS_INTEGER || format & CU2HIP_TEXEL_FLOAT ||
                           CU2HIP_CHANNEL_BYTES(format) == 4
                       ? hipReadModeElementType
                       : hipReadModeNormalizedFloat;
    how.filterMode = (enum hipTextureFilterMode)given->filterMode;
    if (how.readMode == hipReadModeElementType && !(format & CU2HIP_TEXEL_FLOAT))
        how.filterMode = hipFilterModePoint;
    how.sRGB = (given->flags & HIP_TRSF_SRGB) != 0;
    how.normalizedCoords = (given->flags & HIP_TRSF_NORMALIZED_COORDINATES) != 0;
    how.maxAnisotropy = given->maxAnisotropy;
    how.mipmapFilterMode = (enum hipTextureFilterMode)given->mipmapFilterMode;
    how.mipmapLevelBias = given->mipmapLevelBias;
    how.minMipmapLevelClamp = given->minMipmapLevelClamp;
    how.maxMipmapLevelClamp = given->maxMipmapLevelClamp;
    how.disableTrilinearOptimization =
        (given->flags & CU2HIP_DRV_TRSF_DISABLE_TRILINEAR_OPTIMIZATION) != 0;
    how.seamlessCubemap = (given->flags & CU2HIP_DRV_TRSF_SEAMLESS_CUBEMAP) != 0;
    return how;
}

/* The driver's view is the runtime's, with reserved words after it. */
static inline cu2hipDrvResult cu2hipDrvTexObjectCreate(cu2hipTextureObject_t *handle,
                                                       const CU2HIP_DRV_RESOURCE_DESC *given,
                                                       const HIP_TEXTURE_DESC *sampling,
                                                       const HIP_RESOURCE_VIEW_DESC *view)
{
    hipResourceDesc resource;
    cu2hipTextureDesc how;
    struct hipResourceViewDesc part;
    if (!given || !sampling)
        return CU2HIP_DRV_ERROR_INVALID_VALUE;
    resource = cu2hip_resource_of_driver(given);
    how = cu2hip_sampling_of_driver(sampling, &resource, view);
    if (view)
        memcpy(&part, view, sizeof part);
    return cu2hipDrvResultFrom(
        cu2hipCreateTextureObject(handle, &resource, &how, view ? &part : NULL));
}

static inline cu2hipDrvResult cu2hipDrvTexObjectDestroy(cu2hipTextureObject_t handle)
{
    return cu2hipDrvResultFrom(cu2hipDestroyTextureObject(handle));
}

static inline cu2hipDrvResult cu2hipDrvTexObjectGetResourceDesc(CU2HIP_DRV_RESOURCE_DESC *to,
                                                                cu2hipTextureObject_t handle)
{
    const cu2hip_made_texture *object = (const cu2hip_made_texture *)(size_t)handle;
    if (!to || !object)
        return CU2HIP_DRV_ERROR_INVALID_VALUE;
    memset(to, 0, sizeof *to);
    to->resType = (HIPresourcetype)object->resource.resType;
    if (to->resType <= HIP_RESOURCE_TYPE_MIPMAPPED_ARRAY) {
        to->res.array.hArray = object->resource.res.array.array;
        return CU2HIP_DRV_SUCCESS;
    }
    /* The two kinds of memory start alike. */
    to->res.linear.devPtr = object->texture.levels->address;
    to->res.linear.format = cu2hip_driver_format(object->texture.format);
    to->res.linear.numChannels = CU2HIP_CHANNELS(object->texture.format);
    to->res.linear.sizeInBytes = object->resource.res.linear.sizeInBytes;
    if (to->resType == HIP_RESOURCE_TYPE_PITCH2D) {
        to->res.pitch2D.height = object->resource.res.pitch2D.height;
        to->res.pitch2D.pitchInBytes = object->resource.res.pitch2D.pitchInBytes;
    }
    return CU2HIP_DRV_SUCCESS;
}

static inline cu2hipDrvResult cu2hipDrvTexObjectGetTextureDesc(HIP_TEXTURE_DESC *to,
                                                               cu2hipTextureObject_t handle)
{
    const cu2hip_made_texture *object = (const cu2hip_made_texture *)(size_t)handle;
    const cu2hipTextureDesc *how;
    if (!to || !object)
        return CU2HIP_DRV_ERROR_INVALID_VALUE;
    how = &object->sampling;
    memset(to, 0, sizeof *to);
    memcpy(to->addressMode, how->addressMode, sizeof to->addressMode);
    memcpy(to->borderColor, how->borderColor, sizeof to->borderColor);
    to->filterMode = (HIPfilter_mode)how->filterMode;
    to->flags =
        (object->texture.format & (CU2HIP_TEXEL_FLOAT | CU2HIP_TEXEL_NORMALIZED)
             ? 0
             : HIP_TRSF_READ_AS_INTEGER) |
        (how->sRGB ? HIP_TRSF_SRGB : 0) |
        (how->normalizedCoords ? HIP_TRSF_NORMALIZED_COORDINATES : 0) |
        (how->disableTrilinearOptimization ? CU2HIP_DRV_TRSF_DISABLE_TRILINEAR_OPTIMIZATION : 0) |
        (how->seamlessCubemap ? CU2HIP_DRV_TRSF_SEAMLESS_CUBEMAP : 0);
    to->maxAnisotropy = how->maxAnisotropy;
    to->mipmapFilterMode = (HIPfilter_mode)how->mipmapFilterMode;
    to->mipmapLevelBias = how->mipmapLevelBias;
    to->minMipmapLevelClamp = how->minMipmapLevelClamp;
    to->maxMipmapLevelClamp = how->maxMipmapLevelClamp;
    return CU2HIP_DRV_SUCCESS;
}

static inline cu2hipDrvResult cu2hipDrvTexObjectGetResourceViewDesc(HIP_RESOURCE_VIEW_DESC *to,
                                                                    cu2hipTextureObject_t handle)
{
    if (to)
        memset(to, 0, sizeof *to);
    return cu2hipDrvResultFrom(
        cu2hipGetTextureObjectResourceViewDesc((struct hipResourceViewDesc *)to, handle));
}

static inline cu2hipDrvResult cu2hipDrvSurfObjectCreate(cu2hipSurfaceObject_t *handle,
                                                        const CU2HIP_DRV_RESOURCE_DESC *given)
{
    hipResourceDesc resource;
    if (!given)
        return CU2HIP_DRV_ERROR_INVALID_VALUE;
    resource = cu2hip_resource_of_driver(given);
    return cu2hipDrvResultFrom(cu2hipCreateSurfaceObject(handle, &resource));
}

static inline cu2hipDrvResult cu2hipDrvSurfObjectDestroy(cu2hipSurfaceObject_t handle)
{
    return cu2hipDrvTexObjectDestroy(handle);
}

static inline cu2hipDrvResult cu2hipDrvSurfObjectGetResourceDesc(CU2HIP_DRV_RESOURCE_DESC *to,
                                                                 cu2hipSurfaceObject_t handle)
{
    return cu2hipDrvTexObjectGetResourceDesc(to, handle);
}

#endif
