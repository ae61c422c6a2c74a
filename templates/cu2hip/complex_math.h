/* cuCabs and cuCdiv. They scale their operands; HIP's square them, which overflows or underflows
 * for half of the exponents. */
#ifndef CU2HIP_COMPLEX_MATH_H
#define CU2HIP_COMPLEX_MATH_H

#include "platform.h"

#include <math.h>
#ifdef __NVCC__
#include <vector_functions.h>
#else
#include <hip/hip_runtime_api.h>
#include <hip/hip_vector_types.h>
#endif

#define CU2HIP_COMPLEX(Float, suffix)                                                              \
    static inline __host__ __device__ Float cu2hipCabs##suffix(Float##2 z)                         \
    {                                                                                              \
        return hypot##suffix(z.x, z.y);                                                            \
    }                                                                                              \
    static inline __host__ __device__ Float##2 cu2hipCdiv##suffix(Float##2 a, Float##2 b)          \
    {                                                                                              \
        const Float scale = 1 / (fabs##suffix(b.x) + fabs##suffix(b.y));                           \
        const Float ax = a.x * scale, ay = a.y * scale, bx = b.x * scale, by = b.y * scale;        \
        const Float inverse = 1 / (bx * bx + by * by);                                             \
        return make_##Float##2((ax * bx + ay * by) * inverse, (ay * bx - ax * by) * inverse);      \
    }

CU2HIP_COMPLEX(float, f)
CU2HIP_COMPLEX(double, )

#undef CU2HIP_COMPLEX

#endif
