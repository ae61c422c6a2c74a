// CUDA's surface reads and writes. HIP's take no boundary mode, return no value, and use the layer
// of a layered surface as a mipmap level.
//
// x counts bytes. Outside the surface AMD reads zero and drops a write, whatever the mode.
#ifndef CU2HIP_SURFACES_H
#define CU2HIP_SURFACES_H

#include "textures.h"

#ifdef __HIP__

namespace cu2hip
{

typedef HIP_vector_type<int, 2>::Native_vec_ Ints2;
typedef HIP_vector_type<int, 4>::Native_vec_ Ints4;

} // namespace cu2hip

#define CU2HIP_LIST(...) __VA_ARGS__
#define CU2HIP_ACCESS(Result) template <class Texel> __hip_img_chk__ CU2HIP_ON_DEVICE Result
#define CU2HIP_MODE hipSurfaceBoundaryMode = hipBoundaryModeTrap

// `place` gives the arguments of AMD's function in terms of the parameters.
#define CU2HIP_SURFACE(name, kind, parameters, place)                                              \
    CU2HIP_ACCESS(void)                                                                            \
    cu2hip_surf##name##read(Texel *result, unsigned long long surface, CU2HIP_LIST parameters,     \
                            CU2HIP_MODE)                                                           \
    {                                                                                              \
        *result = CU2HIP_LOAD(kind, place);                                                        \
    }                                                                                              \
    CU2HIP_ACCESS(Texel)                                                                           \
    cu2hip_surf##name##read(unsigned long long surface, CU2HIP_LIST parameters, CU2HIP_MODE)       \
    {                                                                                              \
        return CU2HIP_LOAD(kind, place);                                                           \
    }                                                                                              \
    CU2HIP_ACCESS(void)                                                                            \
    cu2hip_surf##name##write(Texel value, unsigned long long surface, CU2HIP_LIST parameters,      \
                             CU2HIP_MODE)                                                          \
    {                                                                                              \
        __ockl_image_store_##kind(cu2hip::image_of((const void *)surface), CU2HIP_LIST place,      \
                                  __hipMapTo<cu2hip::Floats4>(value));                             \
    }
#define CU2HIP_LOAD(kind, place)                                                                   \
    __hipMapFrom<Texel>(                                                                           \
        __ockl_image_load_##kind(cu2hip::image_of((const void *)surface), CU2HIP_LIST place))
#define CU2HIP_COLUMN (x / int(sizeof(Texel)))

CU2HIP_SURFACE(1D, 1D, (int x), (CU2HIP_COLUMN))
CU2HIP_SURFACE(2D, 2D, (int x, int y), (cu2hip::Ints2{CU2HIP_COLUMN, y}))
CU2HIP_SURFACE(3D, 3D, (int x, int y, int z), (cu2hip::Ints4{CU2HIP_COLUMN, y, z, 0}))
CU2HIP_SURFACE(1DLayered, 1Da, (int x, int layer), (cu2hip::Ints2{CU2HIP_COLUMN, layer}))
CU2HIP_SURFACE(2DLayered, 2Da, (int x, int y, int layer),
               (cu2hip::Ints4{CU2HIP_COLUMN, y, layer, 0}))
CU2HIP_SURFACE(Cubemap, CM, (int x, int y, int face), (cu2hip::Ints2{CU2HIP_COLUMN, y}, face))
CU2HIP_SURFACE(CubemapLayered, CMa, (int x, int y, int layer_face),
               (cu2hip::Ints4{CU2HIP_COLUMN, y, layer_face / 6, 0}, layer_face % 6))

#undef CU2HIP_LIST
#undef CU2HIP_ACCESS
#undef CU2HIP_MODE
#undef CU2HIP_SURFACE
#undef CU2HIP_LOAD
#undef CU2HIP_COLUMN

#endif
#endif
