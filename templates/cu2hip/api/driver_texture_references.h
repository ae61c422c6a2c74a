/* The driver API's texture references. Each change makes a new object, and stores its handle in
 * the module's variable. */
#ifndef CU2HIP_API_DRIVER_TEXTURE_REFERENCES_H
#define CU2HIP_API_DRIVER_TEXTURE_REFERENCES_H

#include "driver_textures.h"

typedef struct cu2hip_reference {
    char *variable;
    cu2hipTextureObject_t object;
    CU2HIP_DRV_RESOURCE_DESC resource;
    HIP_TEXTURE_DESC sampling;
    hipArray_Format format;
    int channels;
} cu2hip_reference;

/* A module keeps its references until the program ends. */
static inline cu2hipDrvResult cu2hipDrvModuleGetTexRef(cu2hipDrvTexref *handle, hipModule_t module,
                                                       const char *name)
{
    void *variable;
    size_t size;
    cu2hip_reference *made;
    const hipError_t status = hipModuleGetGlobal(&variable, &size, module, name);
    if (status != hipSuccess || !handle)
        return handle ? cu2hipDrvResultFrom(status) : CU2HIP_DRV_ERROR_INVALID_VALUE;
    if (size != sizeof(textureReference))
        return CU2HIP_DRV_ERROR_NOT_FOUND;
    made = (cu2hip_reference *)calloc(1, sizeof *made);
    if (!made)
        return CU2HIP_DRV_ERROR_OUT_OF_MEMORY;
    made->variable = (char *)variable;
    made->format = HIP_AD_FORMAT_FLOAT;
    made->channels = 1;
    made->sampling.addressMode[0] = made->sampling.addressMode[1] = made->sampling.addressMode[2] =
        HIP_TR_ADDRESS_MODE_CLAMP;
    *handle = (cu2hipDrvTexref)made;
    return CU2HIP_DRV_SUCCESS;
}

static inline cu2hipDrvResult cu2hip_renew(cu2hip_reference *reference)
{
    const cu2hipTextureObject_t old = reference->object;
    CU2HIP_DRV_RESOURCE_DESC *resource = &reference->resource;
    cu2hipDrvResult result;
    if (!resource->res.array.hArray)
        return CU2HIP_DRV_SUCCESS;
    if (resource->resType >= HIP_RESOURCE_TYPE_LINEAR) {
        resource->res.linear.format = reference->format;
        resource->res.linear.numChannels = (unsigned)reference->channels;
    }
    result = cu2hipDrvTexObjectCreate(&reference->object, resource, &reference->sampling, NULL);
    if (result != CU2HIP_DRV_SUCCESS)
        return result;
    result = cu2hipDrvResultFrom(
        hipMemcpy(reference->variable + offsetof(textureReference, textureObject),
                  &reference->object, sizeof reference->object, hipMemcpyHostToDevice));
    cu2hip_ignore(cu2hipDestroyTextureObject(old));
    return result;
}

/* The body of a function that changes `it`, the reference, if its arguments are valid. */
#define CU2HIP_CHANGE(are_valid, ...)                                                              \
    cu2hip_reference *it = (cu2hip_reference *)handle;                                             \
    if (!it || !(are_valid))                                                                       \
        return CU2HIP_DRV_ERROR_INVALID_VALUE;                                                     \
    __VA_ARGS__;                                                                                   \
    return cu2hip_renew(it)

/* And of one that reads it. */
#define CU2HIP_TELL(are_valid, ...)                                                                \
    const cu2hip_reference *it = (const cu2hip_reference *)handle;                                 \
    if (!it || !(are_valid))                                                                       \
        return CU2HIP_DRV_ERROR_INVALID_VALUE;                                                     \
    __VA_ARGS__;                                                                                   \
    return CU2HIP_DRV_SUCCESS

static inline cu2hipDrvResult cu2hipDrvTexRefSetAddress(size_t *offset, cu2hipDrvTexref handle,
                                                        cu2hipDrvDeviceptr memory, size_t size)
{
    if (offset)
        *offset = 0;
    CU2HIP_CHANGE(1, it->resource.resType = HIP_RESOURCE_TYPE_LINEAR,
                  it->resource.res.linear.devPtr = memory,
                  it->resource.res.linear.sizeInBytes = size);
}

static inline cu2hipDrvResult cu2hipDrvTexRefSetArray(cu2hipDrvTexref handle, hipArray_t array,
                                                      unsigned flags)
{
    CU2HIP_CHANGE(flags <= HIP_TRSA_OVERRIDE_FORMAT, it->resource.resType = HIP_RESOURCE_TYPE_ARRAY,
                  it->resource.res.array.hArray = array);
}

static inline cu2hipDrvResult
cu2hipDrvTexRefSetMipmappedArray(cu2hipDrvTexref handle, hipMipmappedArray_t array, unsigned flags)
{
    CU2HIP_CHANGE(flags <= HIP_TRSA_OVERRIDE_FORMAT,
                  it->resource.resType = HIP_RESOURCE_TYPE_MIPMAPPED_ARRAY,
                  it->resource.res.mipmap.hMipmappedArray = array);
}

static inline cu2hipDrvResult cu2hipDrvTexRefSetAddress2D(cu2hipDrvTexref handle,
                                                          const HIP_ARRAY_DESCRIPTOR *shape,
                                                          cu2hipDrvDeviceptr memory, size_t pitch)
{
    CU2HIP_CHANGE(shape, it->resource.resType = HIP_RESOURCE_TYPE_PITCH2D,
                  it->resource.res.pitch2D.devPtr = memory,
                  it->resource.res.pitch2D.width = shape->Width,
                  it->resource.res.pitch2D.height = shape->Height,
                  it->resource.res.pitch2D.pitchInBytes = pitch, it->format = shape->Format,
                  it->channels = (int)shape->NumChannels);
}

static inline cu2hipDrvResult cu2hipDrvTexRefSetFormat(cu2hipDrvTexref handle,
                                                       hipArray_Format format, int channels)
{
    CU2HIP_CHANGE(1, it->format = format, it->channels = channels);
}

static inline cu2hipDrvResult cu2hipDrvTexRefSetAddressMode(cu2hipDrvTexref handle, int axis,
                                                            HIPaddress_mode mode)
{
    CU2HIP_CHANGE(axis >= 0 && axis < 3, it->sampling.addressMode[axis] = mode);
}

static inline cu2hipDrvResult cu2hipDrvTexRefSetFilterMode(cu2hipDrvTexref handle,
                                                           HIPfilter_mode mode)
{
    CU2HIP_CHANGE(1, it->sampling.filterMode = mode);
}

static inline cu2hipDrvResult cu2hipDrvTexRefSetMipmapFilterMode(cu2hipDrvTexref handle,
                                                                 HIPfilter_mode mode)
{
    CU2HIP_CHANGE(1, it->sampling.mipmapFilterMode = mode);
}

static inline cu2hipDrvResult cu2hipDrvTexRefSetMipmapLevelBias(cu2hipDrvTexref handle, float bias)
{
    CU2HIP_CHANGE(1, it->sampling.mipmapLevelBias = bias);
}

static inline cu2hipDrvResult cu2hipDrvTexRefSetMipmapLevelClamp(cu2hipDrvTexref handle,
                                                                 float least, float most)
{
    CU2HIP_CHANGE(1, it->sampling.minMipmapLevelClamp = least,
                  it->sampling.maxMipmapLevelClamp = most);
}

static inline cu2hipDrvResult cu2hipDrvTexRefSetMaxAnisotropy(cu2hipDrvTexref handle, unsigned most)
{
    CU2HIP_CHANGE(1, it->sampling.maxAnisotropy = most);
}

static inline cu2hipDrvResult cu2hipDrvTexRefSetBorderColor(cu2hipDrvTexref handle, float *colour)
{
    CU2HIP_CHANGE(colour,
                  memcpy(it->sampling.borderColor, colour, sizeof it->sampling.borderColor));
}

static inline cu2hipDrvResult cu2hipDrvTexRefSetFlags(cu2hipDrvTexref handle, unsigned flags)
{
    CU2HIP_CHANGE(1, it->sampling.flags = flags);
}

static inline cu2hipDrvResult cu2hipDrvTexRefGetAddress(cu2hipDrvDeviceptr *memory,
                                                        cu2hipDrvTexref handle)
{
    CU2HIP_TELL(memory && it->resource.resType >= HIP_RESOURCE_TYPE_LINEAR,
                *memory = it->resource.res.linear.devPtr);
}

static inline cu2hipDrvResult cu2hipDrvTexRefGetArray(hipArray_t *array, cu2hipDrvTexref handle)
{
    CU2HIP_TELL(array && it->resource.resType == HIP_RESOURCE_TYPE_ARRAY,
                *array = it->resource.res.array.hArray);
}

static inline cu2hipDrvResult cu2hipDrvTexRefGetMipmappedArray(hipMipmappedArray_t *array,
                                                               cu2hipDrvTexref handle)
{
    CU2HIP_TELL(array && it->resource.resType == HIP_RESOURCE_TYPE_MIPMAPPED_ARRAY,
                *array = it->resource.res.mipmap.hMipmappedArray);
}

static inline cu2hipDrvResult cu2hipDrvTexRefGetFormat(hipArray_Format *format, int *channels,
                                                       cu2hipDrvTexref handle)
{
    CU2HIP_TELL(format && channels, *format = it->format, *channels = it->channels);
}

static inline cu2hipDrvResult cu2hipDrvTexRefGetAddressMode(HIPaddress_mode *mode,
                                                            cu2hipDrvTexref handle, int axis)
{
    CU2HIP_TELL(mode && axis >= 0 && axis < 3, *mode = it->sampling.addressMode[axis]);
}

static inline cu2hipDrvResult cu2hipDrvTexRefGetFilterMode(HIPfilter_mode *mode,
                                                           cu2hipDrvTexref handle)
{
    CU2HIP_TELL(mode, *mode = it->sampling.filterMode);
}

static inline cu2hipDrvResult cu2hipDrvTexRefGetMipmapFilterMode(HIPfilter_mode *mode,
                                                                 cu2hipDrvTexref handle)
{
    CU2HIP_TELL(mode, *mode = it->sampling.mipmapFilterMode);
}

static inline cu2hipDrvResult cu2hipDrvTexRefGetMipmapLevelBias(float *bias, cu2hipDrvTexref handle)
{
    CU2HIP_TELL(bias, *bias = it->sampling.mipmapLevelBias);
}

static inline cu2hipDrvResult cu2hipDrvTexRefGetMipmapLevelClamp(float *least, float *most,
                                                                 cu2hipDrvTexref handle)
{
    CU2HIP_TELL(least && most, *least = it->sampling.minMipmapLevelClamp,
                *most = it->sampling.maxMipmapLevelClamp);
}

static inline cu2hipDrvResult cu2hipDrvTexRefGetMaxAnisotropy(int *most, cu2hipDrvTexref handle)
{
    CU2HIP_TELL(most, *most = (int)it->sampling.maxAnisotropy);
}

static inline cu2hipDrvResult cu2hipDrvTexRefGetBorderColor(float *colour, cu2hipDrvTexref handle)
{
    CU2HIP_TELL(colour, memcpy(colour, it->sampling.borderColor, sizeof it->sampling.borderColor));
}

static inline cu2hipDrvResult cu2hipDrvTexRefGetFlags(unsigned *flags, cu2hipDrvTexref handle)
{
    CU2HIP_TELL(flags, *flags = it->sampling.flags);
}

#undef CU2HIP_CHANGE
#undef CU2HIP_TELL

#endif
