// From coordinates to texels: NVIDIA's fixed point, the address modes, and the faces of a cube.
#ifndef CU2HIP_TEXTURE_PLACES_H
#define CU2HIP_TEXTURE_PLACES_H

#include "texels.h"

namespace cu2hip
{

// The object does not change while a kernel runs, so that scalar loads can fetch it once.
typedef const __attribute__((address_space(4))) cu2hip_texture *Texture;
typedef const __attribute__((address_space(4))) cu2hip_image *Image;

// The two texels around a coordinate, and the weight of the second in 256ths. A negative index is
// the border.
struct Axis {
    int first, second, fraction;
};

// A coordinate in 512ths of a texel, rounded down. A normalized one is first cut to 21 bits after
// the point, or to a few more in a large texture.
CU2HIP_TEXTURE_STEP int fixed_point(float coordinate, int size, int mode, bool is_normalized)
{
    float x = __builtin_fabsf(coordinate) >= __FLT_MIN__ ? coordinate : 0;
    if (!is_normalized)
        return int(__builtin_floorf(clamped(x, -2.0f, size + 2.0f) * 512));
    const int bits = 21 + (size > 8192) + (size > 65536);
    const bool repeats = mode == CU2HIP_WRAP || mode == CU2HIP_MIRROR;
    if (repeats)
        x = __builtin_fabsf(x) < 1e9f ? x - 2 * __builtin_truncf(x / 2) : 0;
    else
        x = clamped(x, -1.0f, 2.0f);
    int fixed = int(__builtin_floorf(__builtin_ldexpf(x, bits)));
    if (repeats)
        fixed &= ((mode == CU2HIP_WRAP ? 1 : 2) << bits) - 1;
    return int((long long)fixed * size >> (bits - 9));
}

// Where the mode repeats, the index is at most one texel outside the period.
CU2HIP_TEXTURE_STEP int addressed(int index, int size, int mode)
{
    if (mode == CU2HIP_BORDER)
        return index < size ? index : -1;
    if (mode == CU2HIP_WRAP)
        return index < 0 ? size - 1 : index < size ? index : 0;
    if (mode == CU2HIP_MIRROR && index >= size)
        index = 2 * size - 1 - index;
    return clamped(index, 0, size - 1);
}

CU2HIP_TEXTURE_STEP Axis around(int fixed)
{
    const int position = ((fixed + 1) >> 1) - 128;
    return {position >> 8, (position >> 8) + 1, position & 255};
}

CU2HIP_TEXTURE_STEP Axis axis_of(Texture texture, int dimension, float coordinate, int size,
                                 bool is_filtered)
{
    const int mode = texture->address_mode[dimension];
    const int fixed = fixed_point(coordinate, size, mode, texture->is_normalized);
    if (!is_filtered) {
        const int nearest = addressed(fixed >> 9, size, mode);
        return {nearest, nearest, 0};
    }
    Axis axis = around(fixed);
    axis.first = addressed(axis.first, size, mode);
    axis.second = addressed(axis.second, size, mode);
    if (mode == CU2HIP_CLAMP && axis.first == axis.second)
        axis.fraction = 0;
    return axis;
}

CU2HIP_TEXTURE_STEP unsigned long long address_in(Image image, unsigned x_bytes, unsigned y,
                                                  unsigned z)
{
    return image->address + (unsigned long long)(z * image->height + y) * image->pitch + x_bytes;
}

CU2HIP_TEXTURE_STEP Channels texel_at(Texture texture, Image image, int x, int y, int z,
                                      unsigned format)
{
    const unsigned long long inside = address_in(image, x * CU2HIP_TEXEL_BYTES(format), y, z);
    return load_texel((x | y | z) < 0 ? (unsigned long long)texture->border : inside, format);
}

// ---- Cubes ----

struct Direction {
    float x, y, z;
};

// A tie goes to the later axis.
CU2HIP_TEXTURE_STEP int face_toward(Direction to)
{
    const float x = __builtin_fabsf(to.x), y = __builtin_fabsf(to.y), z = __builtin_fabsf(to.z);
    if (z >= x && z >= y)
        return 4 + (to.z < 0);
    return y >= x ? 2 + (to.y < 0) : to.x < 0;
}

// The vector as the face sees it: x and y lie in the face, and z points to it.
CU2HIP_TEXTURE_STEP Direction seen_from(int face, Direction v)
{
    const float sign = face & 1 ? -1 : 1;
    if (face < 2)
        return {-sign * v.z, -v.y, sign * v.x};
    return face < 4 ? Direction{v.x, sign * v.z, sign * v.y}
                    : Direction{sign * v.x, -v.y, sign * v.z};
}

// The reverse of seen_from().
CU2HIP_TEXTURE_STEP Direction seen_from_centre(int face, Direction v)
{
    const float sign = face & 1 ? -1 : 1;
    if (face < 2)
        return {sign * v.z, -v.y, -sign * v.x};
    return face < 4 ? Direction{v.x, sign * v.z, sign * v.y}
                    : Direction{sign * v.x, -v.y, sign * v.z};
}

struct FacePoint {
    int face;
    float x, y; // From 0 to 1.
};

CU2HIP_TEXTURE_STEP FacePoint point_toward(Direction to)
{
    const int face = face_toward(to);
    const Direction seen = seen_from(face, to);
    const float scale = seen.z > 0 ? 0.5f / seen.z : 0;
    return {face, __builtin_fmaf(seen.x, scale, 0.5f), __builtin_fmaf(seen.y, scale, 0.5f)};
}

// A texel that may lie one step past the face's edge, and so on the next face.
CU2HIP_TEXTURE_STEP Channels texel_of_cube(Texture texture, Image image, int x, int y, int slice,
                                           unsigned format)
{
    const int size = image->width, face = slice % 6;
    const Direction centre = {float(2 * x + 1 - size), float(2 * y + 1 - size), float(size)};
    const FacePoint point = point_toward(seen_from_centre(face, centre));
    return texel_at(texture, image, lesser(int(point.x * size), size - 1),
                    lesser(int(point.y * size), size - 1), slice - face + point.face, format);
}

} // namespace cu2hip

#endif
