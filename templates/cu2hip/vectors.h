/* CUDA's vector types: plain structs with its members and alignment, and without operators.
 *
 * HIP's are classes under the same names. They are declared under other names, and ROCm's headers
 * then get ours, but for the few that reach into HIP's. Those are included here. */
#ifndef CU2HIP_VECTORS_H
#define CU2HIP_VECTORS_H

#if defined(HIP_INCLUDE_HIP_AMD_DETAIL_HIP_VECTOR_TYPES_H) || defined(__HIPCC_RTC__)
#include "vectors_late.h"
#else

#include <hip/hip_common.h>
#include <hip/hip_version.h>

#define CU2HIP_HAS_CUDA_VECTORS 1

#define CU2HIP_EACH_ELEMENT(Do)                                                                    \
    Do(char, signed char) Do(uchar, unsigned char) Do(short, short) Do(ushort, unsigned short)     \
        Do(int, int) Do(uint, unsigned) Do(long, long) Do(ulong, unsigned long)                    \
            Do(longlong, long long) Do(ulonglong, unsigned long long) Do(float, float)             \
                Do(double, double)

#define CU2HIP_DIRECT(words) _Pragma(#words)
#define CU2HIP_PUSH(name) CU2HIP_DIRECT(push_macro(#name))
#define CU2HIP_POP(name) CU2HIP_DIRECT(pop_macro(#name))
#define CU2HIP_EACH_NAME(Do, name)                                                                 \
    Do(name##1) Do(name##2) Do(name##3) Do(name##4) Do(make_##name##1) Do(make_##name##2)          \
        Do(make_##name##3) Do(make_##name##4)
#define CU2HIP_SAVE_NAMES(name, Element) CU2HIP_EACH_NAME(CU2HIP_PUSH, name)
#define CU2HIP_RESTORE_NAMES(name, Element) CU2HIP_EACH_NAME(CU2HIP_POP, name)

CU2HIP_EACH_ELEMENT(CU2HIP_SAVE_NAMES)
#include "vectors_aside.h"

#include <hip/amd_detail/amd_hip_vector_types.h>
CU2HIP_EACH_ELEMENT(CU2HIP_RESTORE_NAMES)

/* Two or four elements are aligned as a whole, up to 16 bytes. */
#define CU2HIP_ALIGNED(size) __attribute__((aligned((size) < 16 ? (size) : 16)))

#define CU2HIP_STRUCTS(name, Element)                                                              \
    typedef struct name##1                                                                         \
    {                                                                                              \
        Element x;                                                                                 \
    }                                                                                              \
    name##1;                                                                                       \
    typedef struct CU2HIP_ALIGNED(2 * sizeof(Element)) name##2                                     \
    {                                                                                              \
        Element x, y;                                                                              \
    }                                                                                              \
    name##2;                                                                                       \
    typedef struct name##3                                                                         \
    {                                                                                              \
        Element x, y, z;                                                                           \
    }                                                                                              \
    name##3;                                                                                       \
    typedef struct CU2HIP_ALIGNED(4 * sizeof(Element)) name##4                                     \
    {                                                                                              \
        Element x, y, z, w;                                                                        \
    }                                                                                              \
    name##4;

#define CU2HIP_MAKER(Vector, parameters, ...)                                                      \
    static __inline__ __host__ __device__ Vector make_##Vector parameters                          \
    {                                                                                              \
        Vector cu2hip_made = {__VA_ARGS__};                                                        \
        return cu2hip_made;                                                                        \
    }
#define CU2HIP_MAKERS(name, Element)                                                               \
    CU2HIP_MAKER(name##1, (Element x), x)                                                          \
    CU2HIP_MAKER(name##2, (Element x, Element y), x, y)                                            \
    CU2HIP_MAKER(name##3, (Element x, Element y, Element z), x, y, z)                              \
    CU2HIP_MAKER(name##4, (Element x, Element y, Element z, Element w), x, y, z, w)

CU2HIP_EACH_ELEMENT(CU2HIP_STRUCTS)
CU2HIP_EACH_ELEMENT(CU2HIP_MAKERS)

/* HIP's dim3 does not convert from or to uint3. Its header spells `dim3(` only where it declares
 * the constructor, so this adds the two members there. */
#ifdef __cplusplus
#define dim3(...)                                                                                  \
    dim3(uint3 triple) : x(triple.x), y(triple.y), z(triple.z) {}                                  \
    constexpr __host__ __device__ operator uint3() const                                           \
    {                                                                                              \
        return uint3{x, y, z};                                                                     \
    }                                                                                              \
    constexpr __host__ __device__ dim3(__VA_ARGS__)
#endif
/* CUDA's statuses may be ignored, also under -Werror. */
CU2HIP_PUSH(nodiscard)
#undef nodiscard
#define nodiscard
#include <hip/hip_runtime_api.h>
CU2HIP_POP(nodiscard)
#undef dim3

#ifdef __HIP__
#include "hip_texels.h"

#include <hip/amd_detail/amd_hip_common.h>
#include <hip/amd_detail/hip_ldg.h>

CU2HIP_EACH_ELEMENT(CU2HIP_SAVE_NAMES)
#include "vectors_aside.h"

#include <hip/hip_runtime.h>
CU2HIP_EACH_ELEMENT(CU2HIP_RESTORE_NAMES)
#endif

#undef CU2HIP_DIRECT
#undef CU2HIP_PUSH
#undef CU2HIP_POP
#undef CU2HIP_EACH_NAME
#undef CU2HIP_SAVE_NAMES
#undef CU2HIP_RESTORE_NAMES
#undef CU2HIP_ALIGNED
#undef CU2HIP_STRUCTS
#undef CU2HIP_MAKER
#undef CU2HIP_MAKERS

#endif
#endif
