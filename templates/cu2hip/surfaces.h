// CUDA's surface reads and writes, as loads and stores. x counts bytes.
#ifndef CU2HIP_SURFACES_H
#define CU2HIP_SURFACES_H

#include "portable.h"

#ifdef __HIP__

#include "texture/places.h"

namespace cu2hip
{

// A row need not be aligned for a type that is wider than its texels.
template <class Value> struct __attribute__((packed, may_alias)) SurfaceBytes {
    unsigned char bytes[sizeof(Value)];
};
template <class Value> using InSurface = __attribute__((address_space(1))) SurfaceBytes<Value> *;

// Null where the access is dropped.
template <class Value>
CU2HIP_TEXTURE_STEP InSurface<Value> surface_place(unsigned long long object, int x, int y, int z,
                                                   bool is_layer, hipSurfaceBoundaryMode mode)
{
    const Image image = ((Texture)object)->levels;
    const int last_x = (image->pitch - sizeof(Value)) & -sizeof(Value);
    const int last_y = image->height - 1, last_z = image->depth - 1;
    if (mode == hipBoundaryModeClamp && last_x >= 0) {
        x = clamped(x, 0, last_x);
        y = clamped(y, 0, last_y);
        z = is_layer && z < 0 ? last_z : clamped(z, 0, last_z);
    } else if ((x | y | z) < 0 || x > last_x || y > last_y || z > last_z) {
        if (mode == hipBoundaryModeTrap)
            __builtin_trap();
        return nullptr;
    }
    return (InSurface<Value>)address_in(image, x, y, z);
}

template <class Value> CU2HIP_TEXTURE_STEP Value read_surface(InSurface<Value> place)
{
    SurfaceBytes<Value> value = {};
    if (place)
        __builtin_memcpy(&value, place, sizeof value);
    return from_bits<Value>(value);
}

template <class Value> CU2HIP_TEXTURE_STEP void write_surface(InSurface<Value> place, Value value)
{
    if (place)
        __builtin_memcpy(place, &value, sizeof value);
}

} // namespace cu2hip

#define CU2HIP_LIST(...) __VA_ARGS__
#define CU2HIP_ACCESS(parameters)                                                                  \
    unsigned long long surface, CU2HIP_LIST parameters,                                            \
        hipSurfaceBoundaryMode mode = hipBoundaryModeTrap
#define CU2HIP_PLACE(place) cu2hip::surface_place<Value>(surface, CU2HIP_LIST place, mode)

// `place` gives x, y, z and whether z is a layer.
#define CU2HIP_SURFACE(Shape, parameters, place)                                                   \
    template <class Value>                                                                         \
    CU2HIP_TEXTURE_STEP Value cu2hip_surf##Shape##read(CU2HIP_ACCESS(parameters))                  \
    {                                                                                              \
        return cu2hip::read_surface<Value>(CU2HIP_PLACE(place));                                   \
    }                                                                                              \
    template <class Value>                                                                         \
    CU2HIP_TEXTURE_STEP void cu2hip_surf##Shape##read(Value *result, CU2HIP_ACCESS(parameters))    \
    {                                                                                              \
        *result = cu2hip::read_surface<Value>(CU2HIP_PLACE(place));                                \
    }                                                                                              \
    template <class Value>                                                                         \
    CU2HIP_TEXTURE_STEP void cu2hip_surf##Shape##write(Value value, CU2HIP_ACCESS(parameters))     \
    {                                                                                              \
        cu2hip::write_surface<Value>(CU2HIP_PLACE(place), value);                                  \
    }

CU2HIP_SURFACE(1D, (int x), (x, 0, 0, false))
CU2HIP_SURFACE(2D, (int x, int y), (x, y, 0, false))
CU2HIP_SURFACE(3D, (int x, int y, int z), (x, y, z, false))
CU2HIP_SURFACE(1DLayered, (int x, int layer), (x, 0, layer, true))
CU2HIP_SURFACE(2DLayered, (int x, int y, int layer), (x, y, layer, true))
CU2HIP_SURFACE(Cubemap, (int x, int y, int face), (x, y, face, true))
CU2HIP_SURFACE(CubemapLayered, (int x, int y, int layer_face), (x, y, layer_face, true))

#undef CU2HIP_LIST
#undef CU2HIP_ACCESS
#undef CU2HIP_PLACE
#undef CU2HIP_SURFACE

#endif
#endif
