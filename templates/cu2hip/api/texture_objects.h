/* Texture and surface objects are integers in CUDA, which programs pack, compare and store as such.
 * HIP's are pointers, so each fetch gets overloads that take the integer. */
#ifndef CU2HIP_API_TEXTURE_OBJECTS_H
#define CU2HIP_API_TEXTURE_OBJECTS_H

#include "common.h"

typedef unsigned long long cu2hipTextureObject_t;
typedef unsigned long long cu2hipSurfaceObject_t;

#ifdef __HIP__
#include <hip/hip_runtime.h>

/* HIP's __hip_img_chk__ refuses a call on the GPUs that have no texture unit. */
#define CU2HIP_FETCH_BY_NUMBER(fetch)                                                              \
    template <class Texel, class... Place>                                                         \
    __hip_img_chk__ __device__ inline Texel fetch(cu2hipTextureObject_t texture, Place... place)   \
    {                                                                                              \
        return fetch<Texel>((hipTextureObject_t)texture, place...);                                \
    }                                                                                              \
    template <class Texel, class... Place>                                                         \
    __hip_img_chk__ __device__ inline void fetch(Texel *result, cu2hipTextureObject_t texture,     \
                                                 Place... place)                                   \
    {                                                                                              \
        *result = fetch<Texel>((hipTextureObject_t)texture, place...);                             \
    }

CU2HIP_FETCH_BY_NUMBER(tex1Dfetch)
CU2HIP_FETCH_BY_NUMBER(tex2Dgather)
CU2HIP_FETCH_BY_NUMBER(tex1D)
CU2HIP_FETCH_BY_NUMBER(tex1DLod)
CU2HIP_FETCH_BY_NUMBER(tex1DGrad)
CU2HIP_FETCH_BY_NUMBER(tex2D)
CU2HIP_FETCH_BY_NUMBER(tex2DLod)
CU2HIP_FETCH_BY_NUMBER(tex2DGrad)
CU2HIP_FETCH_BY_NUMBER(tex3D)
CU2HIP_FETCH_BY_NUMBER(tex3DLod)
CU2HIP_FETCH_BY_NUMBER(tex3DGrad)
CU2HIP_FETCH_BY_NUMBER(tex1DLayered)
CU2HIP_FETCH_BY_NUMBER(tex1DLayeredLod)
CU2HIP_FETCH_BY_NUMBER(tex1DLayeredGrad)
CU2HIP_FETCH_BY_NUMBER(tex2DLayered)
CU2HIP_FETCH_BY_NUMBER(tex2DLayeredLod)
CU2HIP_FETCH_BY_NUMBER(tex2DLayeredGrad)
CU2HIP_FETCH_BY_NUMBER(texCubemap)
CU2HIP_FETCH_BY_NUMBER(texCubemapLod)
CU2HIP_FETCH_BY_NUMBER(texCubemapLayered)
CU2HIP_FETCH_BY_NUMBER(texCubemapLayeredLod)

#undef CU2HIP_FETCH_BY_NUMBER
#endif

#endif
