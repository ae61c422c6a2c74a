/* The sizes that textures may have. They are NVIDIA's, on every GPU, and within them an index fits
 * its word. */
#ifndef CU2HIP_API_TEXTURE_LIMITS_H
#define CU2HIP_API_TEXTURE_LIMITS_H

#include "common.h"

enum {
    CU2HIP_MOST_TEXELS_WIDE = 131072,
    CU2HIP_MOST_TEXELS_HIGH = 65536,
    CU2HIP_MOST_TEXELS_3D = 16384,
    CU2HIP_MOST_TEXELS_LAYERED = 32768,
    CU2HIP_MOST_LAYERS = 2048,
    CU2HIP_MOST_LINEAR_TEXELS = 1 << 30
};

static inline void cu2hip_give_texture_limits(hipDeviceProp_t *to)
{
    int axis;
    to->textureAlignment = to->surfaceAlignment = 256;
    to->texturePitchAlignment = 32;
    to->maxTexture1DLinear = CU2HIP_MOST_LINEAR_TEXELS;
    to->maxTexture1D = to->maxTexture2D[0] = to->maxTexture2DLinear[0] = CU2HIP_MOST_TEXELS_WIDE;
    to->maxSurface1D = to->maxSurface2D[0] = CU2HIP_MOST_TEXELS_WIDE;
    to->maxTexture2D[1] = to->maxTexture2DLinear[1] = to->maxSurface2D[1] = CU2HIP_MOST_TEXELS_HIGH;
    to->maxTexture2DLinear[2] = 16 * CU2HIP_MOST_TEXELS_WIDE;
    for (axis = 0; axis < 3; axis++)
        to->maxTexture3D[axis] = to->maxTexture3DAlt[axis] = to->maxSurface3D[axis] =
            CU2HIP_MOST_TEXELS_3D;
    for (axis = 0; axis < 2; axis++) {
        const int layered = axis ? CU2HIP_MOST_LAYERS : CU2HIP_MOST_TEXELS_LAYERED;
        to->maxTexture1DLayered[axis] = to->maxSurface1DLayered[axis] = layered;
        to->maxTextureCubemapLayered[axis] = to->maxSurfaceCubemapLayered[axis] = layered;
        to->maxTexture2DLayered[axis + 1] = to->maxSurface2DLayered[axis + 1] = layered;
        to->maxTexture2DMipmap[axis] = to->maxTexture2DGather[axis] = CU2HIP_MOST_TEXELS_LAYERED;
    }
    to->maxTexture2DLayered[0] = to->maxSurface2DLayered[0] = CU2HIP_MOST_TEXELS_LAYERED;
    to->maxTexture1DMipmap = CU2HIP_MOST_TEXELS_LAYERED;
    to->maxTextureCubemap = to->maxSurfaceCubemap = CU2HIP_MOST_TEXELS_LAYERED;
}

#endif
