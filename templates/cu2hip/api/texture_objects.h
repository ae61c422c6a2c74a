/* Makes texture and surface objects. One is the address of what textures.h reads, in pinned memory
 * that the GPU may cache: so no stream is needed to fill it, and the host can read it back. */
#ifndef CU2HIP_API_TEXTURE_OBJECTS_H
#define CU2HIP_API_TEXTURE_OBJECTS_H

#include "arrays.h"
#include "foreign_memory.h"

typedef unsigned long long cu2hipTextureObject_t;
typedef unsigned long long cu2hipSurfaceObject_t;

/* HIP's lacks the last two members. */
typedef struct cu2hipTextureDesc {
    enum hipTextureAddressMode addressMode[3];
    enum hipTextureFilterMode filterMode;
    enum hipTextureReadMode readMode;
    int sRGB;
    float borderColor[4];
    int normalizedCoords;
    unsigned maxAnisotropy;
    enum hipTextureFilterMode mipmapFilterMode;
    float mipmapLevelBias, minMipmapLevelClamp, maxMipmapLevelClamp;
    int disableTrilinearOptimization, seamlessCubemap;
} cu2hipTextureDesc;

typedef struct cu2hip_made_texture {
    cu2hip_texture texture;
    hipResourceDesc resource;
    cu2hipTextureDesc sampling;
    struct hipResourceViewDesc view;
    unsigned level_count, array_flags;
    int is_row;
} cu2hip_made_texture;

/* ---- The texels ---- */

static inline hipError_t cu2hip_take_memory(cu2hip_made_texture *object, void *memory, size_t width,
                                            size_t height, size_t pitch)
{
    cu2hip_image *image = object->texture.levels;
    const unsigned bytes = CU2HIP_TEXEL_BYTES(object->texture.format);
    if (!bytes)
        return hipErrorInvalidChannelDescriptor;
    if (!memory || (size_t)memory % bytes || pitch % bytes || pitch >> 32 || !width || !height ||
        width > CU2HIP_MOST_TEXELS_WIDE || height > CU2HIP_MOST_TEXELS_HIGH)
        return hipErrorInvalidValue;
    image->address = (size_t)memory;
    image->pitch = (unsigned)pitch;
    image->width = (unsigned)width;
    image->height = (unsigned)height;
    image->depth = object->level_count = 1;
    return hipSuccess;
}

static inline hipError_t cu2hip_take_levels(cu2hip_made_texture *object, const cu2hip_array *levels,
                                            unsigned count)
{
    if (!levels)
        return hipErrorInvalidHandle;
    object->texture.format = levels->format;
    object->array_flags = levels->flags;
    object->is_row = levels->extent.height == 0;
    for (object->level_count = 0; object->level_count < count; object->level_count++)
        object->texture.levels[object->level_count] = levels[object->level_count].image;
    return hipSuccess;
}

static inline hipError_t cu2hip_take_resource(cu2hip_made_texture *object)
{
    const hipResourceDesc *from = &object->resource;
    const cu2hip_mipmaps *mipmaps = (const cu2hip_mipmaps *)from->res.mipmap.mipmap;
    cu2hip_texture *made = &object->texture;
    size_t width;
    switch (from->resType) {
    case hipResourceTypeArray:
        return cu2hip_take_levels(object, (const cu2hip_array *)from->res.array.array, 1);
    case hipResourceTypeMipmappedArray:
        return mipmaps ? cu2hip_take_levels(object, mipmaps->levels, mipmaps->count)
                       : hipErrorInvalidHandle;
    case hipResourceTypePitch2D:
        made->format = cu2hip_format_of(from->res.pitch2D.desc);
        return cu2hip_take_memory(object, from->res.pitch2D.devPtr, from->res.pitch2D.width,
                                  from->res.pitch2D.height, from->res.pitch2D.pitchInBytes);
    case hipResourceTypeLinear:
        made->format = cu2hip_format_of(from->res.linear.desc);
        width = made->format ? from->res.linear.sizeInBytes / CU2HIP_TEXEL_BYTES(made->format) : 0;
        made->linear_width = (unsigned)width;
        return width > CU2HIP_MOST_LINEAR_TEXELS
                   ? hipErrorInvalidValue
                   : cu2hip_take_memory(object, from->res.linear.devPtr, 1, 1, 0);
    default:
        return hipErrorInvalidValue;
    }
}

/* The formats of views come in threes, of 1, 2 and 4 channels. 0 for a compressed one. */
static inline unsigned cu2hip_format_of_view(unsigned number)
{
    static const unsigned char bytes[] = {1, 1, 2, 2, 4, 4, 2, 4};
    const unsigned family = (number - 1) / 3;
    if (family >= sizeof bytes)
        return 0;
    return CU2HIP_TEXEL_SIZES(bytes[family], 1u << (number - 1) % 3) |
           (family >= 6  ? CU2HIP_TEXEL_FLOAT
            : family % 2 ? CU2HIP_TEXEL_SIGNED
                         : CU2HIP_TEXEL_UNSIGNED);
}

static inline hipError_t cu2hip_take_view(cu2hip_made_texture *object)
{
    const struct hipResourceViewDesc *view = &object->view;
    cu2hip_texture *made = &object->texture;
    const unsigned format = view->format ? cu2hip_format_of_view(view->format) : made->format;
    const unsigned faces = object->array_flags & hipArrayCubemap ? 6 : 1;
    const int is_layered = object->array_flags & hipArrayLayered;
    unsigned level;
    if (!format)
        return hipErrorNotSupported;
    if (object->resource.resType > hipResourceTypeMipmappedArray ||
        CU2HIP_TEXEL_BYTES(format) != CU2HIP_TEXEL_BYTES(made->format) ||
        view->firstMipmapLevel > view->lastMipmapLevel ||
        view->lastMipmapLevel >= object->level_count ||
        (is_layered &&
         (view->firstLayer > view->lastLayer || view->lastLayer >= made->levels->depth / faces)))
        return hipErrorInvalidValue;
    made->format = format;
    object->level_count = view->lastMipmapLevel - view->firstMipmapLevel + 1;
    for (level = 0; level < object->level_count; level++) {
        cu2hip_image image = made->levels[view->firstMipmapLevel + level];
        if (is_layered) {
            image.address += (size_t)view->firstLayer * faces * image.height * image.pitch;
            image.depth = (view->lastLayer - view->firstLayer + 1) * faces;
        }
        made->levels[level] = image;
    }
    return hipSuccess;
}

/* ---- The sampling ---- */

/* Rounded toward zero. */
static inline unsigned cu2hip_half_of_border(unsigned word)
{
    const unsigned sign = word >> 16 & 0x8000, rest = word & 0x7fffffff;
    const int exponent = (int)(rest >> 23) - 112;
    if (rest >= 0x7f800000)
        return sign | (rest == 0x7f800000 ? 0x7c00 : 0x7fff);
    if (exponent > 0)
        return sign | (exponent > 30 ? 0x7bff : (rest - (112u << 23)) >> 13);
    return sign | (exponent < -10 ? 0 : ((rest & 0x7fffff) | 0x800000) >> (14 - exponent));
}

/* A channel of the border as NVIDIA stores it. For integers, that is the float's low bits. */
static inline unsigned cu2hip_channel_of_border(float colour, unsigned format)
{
    const int is_signed = format & CU2HIP_TEXEL_SIGNED;
    const int bits = 8 * CU2HIP_CHANNEL_BYTES(format) - is_signed;
    const float size = is_signed && colour < 0 ? -colour : colour;
    unsigned word;
    memcpy(&word, &colour, sizeof word);
    if (format & CU2HIP_TEXEL_FLOAT && bits == 16)
        return cu2hip_half_of_border(word);
    if (!(format & CU2HIP_TEXEL_NORMALIZED))
        return word;
    word = (unsigned)((size > 1 ? 1 : size > 0 ? size : 0) * (float)(16 << bits));
    word = (word - (word >> bits) + 7) >> 4;
    return colour < 0 ? 0u - word : word;
}

static inline int cu2hip_lod(float level, int least, int most)
{
    return level * 256 > (float)most    ? most
           : level * 256 > (float)least ? (int)(level * 256)
                                        : least;
}

static inline hipError_t cu2hip_take_reading(cu2hip_texture *made, const cu2hipTextureDesc *how)
{
    const unsigned bytes = CU2HIP_CHANNEL_BYTES(made->format);
    unsigned channel;
    if (how->readMode == hipReadModeNormalizedFloat) {
        if (made->format & CU2HIP_TEXEL_FLOAT || bytes == 4)
            return cu2hipErrorInvalidNormSetting;
        made->format |= CU2HIP_TEXEL_NORMALIZED;
        if (how->sRGB && made->format & CU2HIP_TEXEL_UNSIGNED && bytes == 1)
            made->format |= CU2HIP_TEXEL_SRGB;
    }
    made->is_filtered = how->filterMode == hipFilterModeLinear;
    if (made->format & (CU2HIP_TEXEL_FLOAT | CU2HIP_TEXEL_NORMALIZED))
        made->blends_levels = how->mipmapFilterMode == hipFilterModeLinear;
    else if (made->is_filtered)
        return cu2hipErrorInvalidFilterSetting;
    for (channel = 0; channel < CU2HIP_CHANNELS(made->format); channel++) {
        const unsigned word = cu2hip_channel_of_border(how->borderColor[channel], made->format);
        memcpy((char *)made->border + channel * bytes, &word, bytes);
    }
    return hipSuccess;
}

static inline void cu2hip_take_addressing(cu2hip_made_texture *object)
{
    const cu2hipTextureDesc *how = &object->sampling;
    cu2hip_texture *made = &object->texture;
    const int last_lod = 256 * ((int)object->level_count - 1);
    const int is_cube = object->array_flags & hipArrayCubemap;
    int axis;
    made->is_normalized = how->normalizedCoords || is_cube ||
                          object->resource.resType == hipResourceTypeMipmappedArray;
    made->is_seamless = how->seamlessCubemap && made->is_filtered;
    made->blends_levels &= last_lod > 0;
    for (axis = 0; axis < 3; axis++) {
        const int mode = how->addressMode[axis] & 3;
        made->address_mode[axis] =
            how->normalizedCoords || is_cube || mode == CU2HIP_BORDER ? mode : CU2HIP_CLAMP;
        if (how->seamlessCubemap)
            made->address_mode[axis] = CU2HIP_CLAMP;
    }
    /* A row is filtered with the border above it, unless it is a layer. */
    if (object->is_row && object->array_flags & hipArrayLayered)
        made->address_mode[1] = CU2HIP_CLAMP;
    made->least_lod = cu2hip_lod(how->minMipmapLevelClamp, 0, last_lod);
    made->most_lod = cu2hip_lod(how->maxMipmapLevelClamp, made->least_lod, last_lod);
    made->lod_bias = cu2hip_lod(how->mipmapLevelBias, -4096, 4095);
    made->plain_format = made->least_lod || made->is_seamless ? 0 : made->format;
    if (made->levels->height == 1 && made->address_mode[1] != CU2HIP_BORDER)
        made->row_format = made->plain_format;
}

static inline void cu2hip_take_anisotropy(cu2hip_texture *made, const cu2hipTextureDesc *how)
{
    static const struct {
        int samples, logarithm, haste;
    } steps[] = {{2, 256, 4},  {4, 512, 6},  {6, 656, 6},  {8, 768, 8},
                 {10, 848, 8}, {12, 912, 8}, {16, 1024, 8}};
    size_t index;
    if (!(made->format & (CU2HIP_TEXEL_FLOAT | CU2HIP_TEXEL_NORMALIZED)))
        return;
    for (index = 0; index < sizeof steps / sizeof *steps; index++) {
        if (how->maxAnisotropy < (unsigned)steps[index].samples)
            return;
        made->most_stretch = steps[index].logarithm;
        made->haste = how->disableTrilinearOptimization ? 0 : steps[index].haste;
    }
}

/* ---- Objects ---- */

/* CUDA lets a program make and destroy objects while it captures a stream. */
static inline hipError_t cu2hip_exchange_object(void **object, int is_wanted)
{
    hipStreamCaptureMode mode = hipStreamCaptureModeRelaxed;
    hipError_t status;
    cu2hip_ignore(hipThreadExchangeStreamCaptureMode(&mode));
    status = is_wanted ? cu2hip_allocate_pinned(object, sizeof(cu2hip_made_texture),
                                                hipHostMallocPortable | hipHostMallocMapped |
                                                    hipHostMallocNonCoherent)
                       : hipHostFree(*object);
    cu2hip_ignore(hipThreadExchangeStreamCaptureMode(&mode));
    return status;
}

static inline hipError_t cu2hipCreateTextureObject(cu2hipTextureObject_t *handle,
                                                   const hipResourceDesc *resource,
                                                   const cu2hipTextureDesc *sampling,
                                                   const struct hipResourceViewDesc *view)
{
    cu2hip_made_texture object;
    void *pinned;
    hipError_t status;
    if (!handle || !resource || !sampling)
        return cu2hip_fail(hipErrorInvalidValue);
    memset(&object, 0, sizeof object);
    object.resource = *resource;
    object.sampling = *sampling;
    status = cu2hip_take_resource(&object);
    if (status == hipSuccess && view) {
        object.view = *view;
        status = cu2hip_take_view(&object);
    }
    if (status == hipSuccess && sampling->seamlessCubemap &&
        !(object.array_flags & hipArrayCubemap))
        status = hipErrorInvalidValue;
    if (status == hipSuccess)
        status = cu2hip_take_reading(&object.texture, sampling);
    if (status != hipSuccess)
        return cu2hip_fail(status);
    cu2hip_take_addressing(&object);
    cu2hip_take_anisotropy(&object.texture, sampling);
    status = cu2hip_exchange_object(&pinned, 1);
    if (status == hipSuccess)
        *handle = (size_t)memcpy(pinned, &object, sizeof object);
    return status;
}

static inline hipError_t cu2hipDestroyTextureObject(cu2hipTextureObject_t handle)
{
    void *object = (void *)(size_t)handle;
    return object ? cu2hip_exchange_object(&object, 0) : hipSuccess;
}

static inline hipError_t cu2hip_read_object(void *to, unsigned long long handle, size_t offset,
                                            size_t size)
{
    if (!to || !handle)
        return cu2hip_fail(hipErrorInvalidValue);
    memcpy(to, (const char *)(size_t)handle + offset, size);
    return hipSuccess;
}

static inline hipError_t cu2hipGetTextureObjectResourceDesc(hipResourceDesc *resource,
                                                            cu2hipTextureObject_t handle)
{
    return cu2hip_read_object(resource, handle, offsetof(cu2hip_made_texture, resource),
                              sizeof *resource);
}

static inline hipError_t cu2hipGetTextureObjectTextureDesc(cu2hipTextureDesc *sampling,
                                                           cu2hipTextureObject_t handle)
{
    return cu2hip_read_object(sampling, handle, offsetof(cu2hip_made_texture, sampling),
                              sizeof *sampling);
}

static inline hipError_t cu2hipGetTextureObjectResourceViewDesc(struct hipResourceViewDesc *view,
                                                                cu2hipTextureObject_t handle)
{
    return cu2hip_read_object(view, handle, offsetof(cu2hip_made_texture, view), sizeof *view);
}

static inline hipError_t cu2hipCreateSurfaceObject(cu2hipSurfaceObject_t *handle,
                                                   const hipResourceDesc *resource)
{
    cu2hipTextureDesc sampling;
    memset(&sampling, 0, sizeof sampling);
    if (!resource || resource->resType != hipResourceTypeArray)
        return cu2hip_fail(hipErrorInvalidValue);
    return cu2hipCreateTextureObject(handle, resource, &sampling, NULL);
}

static inline hipError_t cu2hipDestroySurfaceObject(cu2hipSurfaceObject_t handle)
{
    return cu2hipDestroyTextureObject(handle);
}

static inline hipError_t cu2hipGetSurfaceObjectResourceDesc(hipResourceDesc *resource,
                                                            cu2hipSurfaceObject_t handle)
{
    return cu2hipGetTextureObjectResourceDesc(resource, handle);
}

#endif
