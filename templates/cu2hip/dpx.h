// CUDA's dynamic-programming intrinsics (DPX): extremes of three, of a sum, and with a predicate.
#ifndef CU2HIP_DPX_H
#define CU2HIP_DPX_H

#include "simd.h"

#define CU2HIP_OF_THREE(Word, name, result)                                                        \
    CU2HIP_ANYWHERE Word cu2hip_vi##name(Word a, Word b, Word c)                                   \
    {                                                                                              \
        return result;                                                                             \
    }

// `extreme` takes two Words, and `sum` is a + b with wrapping.
#define CU2HIP_COMBINED(Word, which, type, extreme, sum)                                           \
    CU2HIP_OF_THREE(Word, which##3_##type, extreme(extreme(a, b), c))                              \
    CU2HIP_OF_THREE(Word, add##which##_##type, extreme(sum, c))

#define CU2HIP_RECTIFIED(Word, which, type, extreme, largest)                                      \
    CU2HIP_ANYWHERE Word cu2hip_vi##which##_##type##_relu(Word a, Word b)                          \
    {                                                                                              \
        return largest(extreme(a, b), 0);                                                          \
    }                                                                                              \
    CU2HIP_OF_THREE(Word, which##3_##type##_relu, largest(cu2hip_vi##which##3_##type(a, b, c), 0)) \
    CU2HIP_OF_THREE(Word, add##which##_##type##_relu,                                              \
                    largest(cu2hip_viadd##which##_##type(a, b, c), 0))

// The predicates say where the result is a's.
#define CU2HIP_WITH_PREDICATE(Word, which, type, extreme)                                          \
    CU2HIP_ANYWHERE Word cu2hip_vib##which##_##type(Word a, Word b, bool *took_a)                  \
    {                                                                                              \
        *took_a = extreme(a, b) == a;                                                              \
        return extreme(a, b);                                                                      \
    }

#define CU2HIP_WITH_PREDICATES(which, type, extreme)                                               \
    CU2HIP_ANYWHERE unsigned cu2hip_vib##which##_##type(unsigned a, unsigned b, bool *high,        \
                                                        bool *low)                                 \
    {                                                                                              \
        const unsigned result = extreme(a, b);                                                     \
        *high = (result ^ a) >> 16 == 0;                                                           \
        *low = (result ^ a) << 16 == 0;                                                            \
        return result;                                                                             \
    }

#define CU2HIP_DPX(which, extreme)                                                                 \
    CU2HIP_COMBINED(int, which, s32, extreme, int(unsigned(a) + unsigned(b)))                      \
    CU2HIP_COMBINED(unsigned, which, u32, extreme, a + b)                                          \
    CU2HIP_COMBINED(unsigned, which, s16x2, cu2hip_v##which##s2, cu2hip_vadd2(a, b))               \
    CU2HIP_COMBINED(unsigned, which, u16x2, cu2hip_v##which##u2, cu2hip_vadd2(a, b))               \
    CU2HIP_RECTIFIED(int, which, s32, extreme, cu2hip::greater)                                    \
    CU2HIP_RECTIFIED(unsigned, which, s16x2, cu2hip_v##which##s2, cu2hip_vmaxs2)                   \
    CU2HIP_WITH_PREDICATE(int, which, s32, extreme)                                                \
    CU2HIP_WITH_PREDICATE(unsigned, which, u32, extreme)                                           \
    CU2HIP_WITH_PREDICATES(which, s16x2, cu2hip_v##which##s2)                                      \
    CU2HIP_WITH_PREDICATES(which, u16x2, cu2hip_v##which##u2)

CU2HIP_DPX(max, cu2hip::greater)
CU2HIP_DPX(min, cu2hip::lesser)

#undef CU2HIP_OF_THREE
#undef CU2HIP_COMBINED
#undef CU2HIP_RECTIFIED
#undef CU2HIP_WITH_PREDICATE
#undef CU2HIP_WITH_PREDICATES
#undef CU2HIP_DPX

#endif
