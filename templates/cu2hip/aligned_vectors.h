/* CUDA 13's vectors of four 64-bit values, aligned to 16 or 32 bytes: double4_16a and kin. */
#ifndef CU2HIP_ALIGNED_VECTORS_H
#define CU2HIP_ALIGNED_VECTORS_H

#include "platform.h"

#ifndef __HIPCC_RTC__
#include <hip/hip_runtime_api.h>
#endif

#define CU2HIP_VECTOR(name, Element, alignment)                                                    \
    typedef struct __attribute__((aligned(alignment))) cu2hip_##name {                             \
        Element x, y, z, w;                                                                        \
    } cu2hip_##name;                                                                               \
    static inline __host__ __device__ cu2hip_##name cu2hip_make_##name(Element x, Element y,       \
                                                                       Element z, Element w)       \
    {                                                                                              \
        const cu2hip_##name vector = {x, y, z, w};                                                 \
        return vector;                                                                             \
    }
#define CU2HIP_VECTORS(name, Element)                                                              \
    CU2HIP_VECTOR(name##_16a, Element, 16) CU2HIP_VECTOR(name##_32a, Element, 32)

CU2HIP_VECTORS(long4, long)
CU2HIP_VECTORS(ulong4, unsigned long)
CU2HIP_VECTORS(longlong4, long long)
CU2HIP_VECTORS(ulonglong4, unsigned long long)
CU2HIP_VECTORS(double4, double)

#undef CU2HIP_VECTOR
#undef CU2HIP_VECTORS

#endif
