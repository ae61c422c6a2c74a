/* A device's properties, with CUDA's meanings. They give the warp size and the compute capability
 * that the device code was translated for, or the host would pick kernels whose bodies are compiled
 * out. */
#ifndef CU2HIP_API_PROPERTIES_H
#define CU2HIP_API_PROPERTIES_H

#include "../config.h"
#include "attributes.h"
#include "texture_limits.h"

#include <string.h>

enum {
    CU2HIP_CAPABILITY_MAJOR = CU2HIP_CUDA_LEVEL / 100,
    CU2HIP_CAPABILITY_MINOR = CU2HIP_CUDA_LEVEL % 100 / 10
};

static inline void cu2hip_correct_properties(hipDeviceProp_t *properties)
{
    const int wavefront_size = properties->warpSize;
    properties->warpSize = CU2HIP_NATIVE_WARP ? wavefront_size : 32;
    properties->major = CU2HIP_CAPABILITY_MAJOR;
    properties->minor = CU2HIP_CAPABILITY_MINOR;
    /* HIP's two tell of finer points: both always work. */
    properties->unifiedAddressing = properties->managedMemory = 1;
    /* Before 7.2 HIP gives the whole GPU's shared memory, and counts only the largest blocks. */
    properties->sharedMemPerMultiprocessor = properties->maxSharedMemoryPerMultiProcessor;
    properties->maxBlocksPerMultiProcessor =
        properties->maxThreadsPerMultiProcessor / wavefront_size;
    /* A dispatch holds fewer than 2^32 threads in each dimension. */
    properties->maxGridSize[0] = 0xffffffffu / 1024;
    properties->maxGridSize[1] = properties->maxGridSize[2] = 65535;
    /* HIP gives 0, and programs divide by it. These are typical of Instinct and of Radeon. */
    properties->singleToDoublePrecisionPerfRatio = wavefront_size == 64 ? 2 : 32;
    cu2hip_give_texture_limits(properties);
}

static inline hipError_t cu2hipGetDeviceProperties(hipDeviceProp_t *properties, int device)
{
    const hipError_t status = hipGetDeviceProperties(properties, device);
    if (status == hipSuccess)
        cu2hip_correct_properties(properties);
    return status;
}

/* The attributes that must agree with a corrected property become ours. */
static inline hipDeviceAttribute_t cu2hip_corrected_attribute(hipDeviceAttribute_t attribute)
{
    switch ((int)attribute) {
    case hipDeviceAttributeWarpSize:
        return CU2HIP_PROPERTY(warpSize);
    case hipDeviceAttributeComputeCapabilityMajor:
        return CU2HIP_PROPERTY(major);
    case hipDeviceAttributeComputeCapabilityMinor:
        return CU2HIP_PROPERTY(minor);
    case hipDeviceAttributeUnifiedAddressing:
        return CU2HIP_PROPERTY(unifiedAddressing);
    case hipDeviceAttributeManagedMemory:
        return CU2HIP_PROPERTY(managedMemory);
    case hipDeviceAttributeMaxBlocksPerMultiProcessor:
        return CU2HIP_PROPERTY(maxBlocksPerMultiProcessor);
    case hipDeviceAttributeMaxGridDimX:
        return CU2HIP_PROPERTY(maxGridSize[0]);
    case hipDeviceAttributeMaxGridDimY:
        return CU2HIP_PROPERTY(maxGridSize[1]);
    case hipDeviceAttributeMaxGridDimZ:
        return CU2HIP_PROPERTY(maxGridSize[2]);
    case hipDeviceAttributeMaxTexture1DWidth:
        return CU2HIP_PROPERTY(maxTexture1D);
    case hipDeviceAttributeMaxTexture2DWidth:
        return CU2HIP_PROPERTY(maxTexture2D[0]);
    case hipDeviceAttributeMaxTexture2DHeight:
        return CU2HIP_PROPERTY(maxTexture2D[1]);
    case hipDeviceAttributeMaxTexture3DWidth:
        return CU2HIP_PROPERTY(maxTexture3D[0]);
    case hipDeviceAttributeMaxTexture3DHeight:
        return CU2HIP_PROPERTY(maxTexture3D[1]);
    case hipDeviceAttributeMaxTexture3DDepth:
        return CU2HIP_PROPERTY(maxTexture3D[2]);
    case hipDeviceAttributeTextureAlignment:
        return CU2HIP_PROPERTY(textureAlignment);
    case hipDeviceAttributeTexturePitchAlignment:
        return CU2HIP_PROPERTY(texturePitchAlignment);
    case hipDeviceAttributeSurfaceAlignment:
        return CU2HIP_PROPERTY(surfaceAlignment);
    default:
        return attribute;
    }
}

static inline hipError_t cu2hipDeviceGetAttribute(int *value, hipDeviceAttribute_t attribute,
                                                  int device)
{
    const int number = cu2hip_corrected_attribute(attribute);
    hipDeviceProp_t properties;
    hipError_t status;
    if (number < CU2HIP_FIRST_PROPERTY || !value)
        return hipDeviceGetAttribute(value, attribute, device);
    status = cu2hipGetDeviceProperties(&properties, device);
    if (status != hipSuccess)
        return status;
    *value = 0;
    if (number < CU2HIP_FIRST_ABSENT_FEATURE)
        memcpy(value, (const char *)&properties + (number - CU2HIP_FIRST_PROPERTY), sizeof *value);
    return hipSuccess;
}

/* A property that HIP measures differently cannot decide. */
static inline hipError_t cu2hipChooseDevice(int *device, const hipDeviceProp_t *wanted)
{
    hipDeviceProp_t rest;
    if (!wanted)
        return cu2hip_fail(hipErrorInvalidValue);
    rest = *wanted;
    rest.major = rest.minor = rest.warpSize = 0;
    return hipChooseDevice(device, &rest);
}

#endif
