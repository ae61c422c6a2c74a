// From gradients to a level of detail, as NVIDIA's texture unit works it out: in floats of ten
// bits.
#ifndef CU2HIP_TEXTURE_FOOTPRINT_H
#define CU2HIP_TEXTURE_FOOTPRINT_H

#include "places.h"

namespace cu2hip
{

CU2HIP_TEXTURE_STEP float ten_bits(float value)
{
    return from_bits<float>(from_bits<unsigned>(value) & ~0x3fffu);
}

// The multiplier keeps three bits more of each partial product, and adds a constant for the rest.
CU2HIP_TEXTURE_STEP float in_texels(float step, unsigned size)
{
    if (!(__builtin_fabsf(step) > 1e-9f))
        return 0;
    const float length = lesser(__builtin_fabsf(step), 1e9f);
    const int exponent = __builtin_amdgcn_frexp_expf(length), top = 31 - __builtin_clz(size);
    const int digits = int(__builtin_ldexpf(length, 10 - exponent)) << 3;
    int product = 7;
    for (unsigned rest = size; rest; rest &= rest - 1)
        product += digits >> (top - __builtin_ctz(rest));
    return __builtin_copysignf(ten_bits(__builtin_ldexpf(product, exponent + top - 13)), step);
}

// Times 11/32.
CU2HIP_TEXTURE_STEP float rough_third(float value)
{
    const float half_a_digit =
        __builtin_ldexpf(value != 0, __builtin_amdgcn_frexp_expf(value) - 13);
    return ten_bits(value * (11.0f / 32) + __builtin_copysignf(half_a_digit, value));
}

CU2HIP_TEXTURE_STEP float rough_length(Direction v)
{
    const float x = __builtin_fabsf(v.x), y = __builtin_fabsf(v.y), z = __builtin_fabsf(v.z);
    const float middle = __builtin_amdgcn_fmed3f(x, y, z), least = lesser(lesser(x, y), z);
    return greater(greater(x, y), z) + ten_bits(rough_third(middle) + least / 4);
}

// In 256ths. The table is what an H100 gave for each fraction of eight bits.
CU2HIP_TEXTURE_STEP int rough_log2(float value)
{
    static constexpr unsigned char logarithms[256] = {
        0,   2,   4,   5,   6,   8,   9,   11,  12,  13,  15,  16,  18,  19,  20,  22,  23,  24,
        26,  27,  28,  30,  31,  32,  34,  35,  36,  38,  39,  40,  42,  43,  44,  45,  47,  48,
        49,  50,  52,  53,  54,  55,  57,  58,  59,  60,  62,  63,  64,  65,  66,  68,  69,  70,
        71,  72,  74,  75,  76,  77,  78,  79,  81,  82,  83,  84,  85,  86,  88,  89,  90,  91,
        92,  93,  94,  95,  97,  98,  99,  100, 101, 102, 103, 104, 105, 106, 107, 109, 110, 111,
        112, 113, 114, 115, 116, 117, 118, 119, 120, 121, 122, 123, 124, 125, 126, 127, 128, 129,
        130, 131, 132, 133, 135, 136, 137, 137, 138, 139, 140, 141, 142, 143, 144, 145, 146, 147,
        148, 149, 150, 151, 152, 153, 154, 155, 156, 157, 158, 159, 160, 161, 162, 162, 163, 164,
        165, 166, 167, 168, 169, 170, 171, 172, 173, 173, 174, 175, 176, 177, 178, 179, 180, 181,
        181, 182, 183, 184, 185, 186, 187, 188, 188, 189, 190, 191, 192, 193, 194, 195, 195, 196,
        197, 198, 199, 200, 200, 201, 202, 203, 204, 205, 205, 206, 207, 208, 209, 210, 210, 211,
        212, 213, 214, 214, 215, 216, 217, 218, 218, 219, 220, 221, 222, 222, 223, 224, 225, 226,
        226, 227, 228, 229, 229, 230, 231, 232, 233, 233, 234, 235, 236, 236, 237, 238, 239, 239,
        240, 241, 242, 242, 243, 244, 245, 245, 246, 247, 248, 248, 249, 250, 251, 251, 252, 253,
        253, 254, 255, 255};
    const unsigned bits = from_bits<unsigned>(__builtin_fabsf(value));
    return 256 * (int(bits >> 23) - 127) + logarithms[bits >> 15 & 255];
}

// The steps to the next pixel along the screen's x and y, in the texture's coordinates.
struct Gradients {
    Direction a, b;
    bool leaves_face;
};

// The parallelogram that the gradients span, in texels.
struct Footprint {
    Direction longest; // Of its sides and its diagonals, which are shortened to match.
    int length, area;  // Logarithms, in 256ths.
};

CU2HIP_TEXTURE_STEP Direction in_texels(Texture texture, Direction step)
{
    const Image image = texture->levels;
    const bool scales = texture->is_normalized;
    return {in_texels(step.x, scales ? image->width : 1),
            in_texels(step.y, scales ? image->height : 1),
            in_texels(step.z, scales ? image->depth : 1)};
}

CU2HIP_TEXTURE_STEP Direction short_diagonal(Direction a, Direction b, float sign)
{
    return {2 * rough_third(ten_bits(a.x + sign * b.x)),
            2 * rough_third(ten_bits(a.y + sign * b.y)),
            2 * rough_third(ten_bits(a.z + sign * b.z))};
}

CU2HIP_TEXTURE_STEP Direction longer(Direction one, Direction other)
{
    return rough_length(one) < rough_length(other) ? other : one;
}

CU2HIP_TEXTURE_STEP Footprint footprint_of(Texture texture, Gradients steps)
{
    const Direction a = in_texels(texture, steps.a), b = in_texels(texture, steps.b);
    Direction longest = longer(a, b);
    if (!steps.leaves_face)
        longest = longer(longest, longer(short_diagonal(a, b, 1), short_diagonal(a, b, -1)));
    return {longest, rough_log2(rough_length(longest)), rough_log2(a.x * b.y - a.y * b.x)};
}

// ---- Cubes ----

// The point toward which a direction goes, in the plane of a face. The next faces are folded out.
CU2HIP_TEXTURE_STEP Direction unfolded(int face, Direction to)
{
    const Direction seen = seen_from(face, to);
    const float x = __builtin_fabsf(seen.x), y = __builtin_fabsf(seen.y);
    const float scale = 1 / greater(greater(x, y), __builtin_fabsf(seen.z));
    Direction point = {seen.x * scale, seen.y * scale, 0};
    if (face_toward(to) != face) {
        float &across = x > y ? point.x : point.y;
        across = __builtin_copysignf(2 - seen.z * scale, across);
    }
    return point;
}

// NVIDIA takes the differences to the neighbours' points, and not the derivatives.
CU2HIP_TEXTURE_STEP Gradients gradients_on_cube(Direction to, Direction a, Direction b)
{
    const int face = face_toward(to);
    const Direction to_a = {to.x + a.x, to.y + a.y, to.z + a.z};
    const Direction to_b = {to.x + b.x, to.y + b.y, to.z + b.z};
    const Direction at = unfolded(face, to), at_a = unfolded(face, to_a),
                    at_b = unfolded(face, to_b);
    return {{(at_a.x - at.x) / 2, (at_a.y - at.y) / 2, 0},
            {(at_b.x - at.x) / 2, (at_b.y - at.y) / 2, 0},
            face_toward(to_a) != face || face_toward(to_b) != face};
}

} // namespace cu2hip

#endif
