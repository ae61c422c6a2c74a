// The cases that half and bfloat16 share. Names that the two types share in CUDA mean both
// NVIDIA's function and its twin, by the type of the arguments.
#pragma once

#include "evidence.h"

#include <cu2hip/float16_convert.h>
#include <cu2hip/float16_math.h>

#define SAME(name, parameters, arguments) TWIN(#name, exact, parameters, (name arguments))
#define CLOSE(name, Value) TWIN(#name, within(1), (Value a), (name(a)))
#define OF_TWO(name, Value) ADAPTER(name, "", (Value a, Value b), (a, b))
#define OF_THREE(name, Value) ADAPTER(name, "", (Value a, Value b, Value c), (a, b, c))

#define BOTH_WAYS(Scalar, type, name, Integer, mode)                                               \
    ADAPTER(type##2##name##_##mode, "", (Scalar a), (a))                                           \
    ADAPTER(name##2##type##_##mode, "", (Integer a), (a))
#define INTEGERS(Scalar, type, mode)                                                               \
    BOTH_WAYS(Scalar, type, short, s16, mode)                                                      \
    BOTH_WAYS(Scalar, type, ushort, u16, mode)                                                     \
    BOTH_WAYS(Scalar, type, int, s32, mode)                                                        \
    BOTH_WAYS(Scalar, type, uint, u32, mode)                                                       \
    BOTH_WAYS(Scalar, type, ll, s64, mode)                                                         \
    BOTH_WAYS(Scalar, type, ull, u64, mode)
#define CONVERSIONS(Scalar, type)                                                                  \
    INTEGERS(Scalar, type, rn)                                                                     \
    INTEGERS(Scalar, type, rz)                                                                     \
    INTEGERS(Scalar, type, ru)                                                                     \
    INTEGERS(Scalar, type, rd)                                                                     \
    ADAPTER(type##2char_rz, "", (Scalar a), (a))                                                   \
    ADAPTER(type##2uchar_rz, "", (Scalar a), (a))                                                  \
    ADAPTER(double2##type, "", (double a), (a))                                                    \
    ADAPTER(float2##type##_rz, "", (float a), (a))                                                 \
    ADAPTER(float2##type##_ru, "", (float a), (a))                                                 \
    ADAPTER(float2##type##_rd, "", (float a), (a))                                                 \
    TWIN("from double", exact, (double a), (Scalar(a)))                                            \
    TWIN("from int", exact, (s32 a), (Scalar(a)))                                                  \
    TWIN("from long long", exact, (s64 a), (Scalar(a)))                                            \
    TWIN("to bool", exact, (Scalar a), (bool(a)))

// A function of pairs is made of the function of scalars, so one case covers both.
#define ARITHMETIC(name, Pair)                                                                     \
    SAME(__##name##2, (Pair a, Pair b), (a, b))                                                    \
    OF_TWO(name##2_rn, Pair)                                                                       \
    OF_TWO(name##2_sat, Pair)

// Packs several comparisons into one result.
#define RELATIONS(prefix, suffix)                                                                  \
    (prefix##eq##suffix(a, b) | prefix##lt##suffix(a, b) << 1 | prefix##le##suffix(a, b) << 2 |    \
     prefix##gt##suffix(a, b) << 3 | prefix##ge##suffix(a, b) << 4)
#define OPERATORS                                                                                  \
    ((a == b) | (a != b) << 1 | (a < b) << 2 | (a <= b) << 3 | (a > b) << 4 | (a >= b) << 5)
#define LANE_RELATION(name, Pair)                                                                  \
    SAME(__h##name##u2, (Pair a, Pair b), (a, b))                                                  \
    OF_TWO(h##name##2_mask, Pair)                                                                  \
    OF_TWO(h##name##u2_mask, Pair)
#define ORDERED_RELATION(name, Pair)                                                               \
    SAME(__h##name##2, (Pair a, Pair b), (a, b))                                                   \
    LANE_RELATION(name, Pair)
#define COMPARISONS(Scalar, Pair)                                                                  \
    TWIN("ordered", exact, (Scalar a, Scalar b), RELATIONS(__h, ))                                 \
    TWIN("unordered", exact, (Scalar a, Scalar b), RELATIONS(__h, u))                              \
    TWIN("both ordered", exact, (Pair a, Pair b), RELATIONS(__hb, 2))                              \
    COMPARE("both unordered", exact, (Pair a, Pair b), RELATIONS(__hb, u2),                        \
            RELATIONS(cu2hip_hb, u2))                                                              \
    TWIN("scalar operators", exact, (Scalar a, Scalar b), OPERATORS)                               \
    TWIN("pair operators", exact, (Pair a, Pair b), OPERATORS)                                     \
    OF_TWO(hne2, Pair)                                                                             \
    OF_TWO(hbne2, Pair)                                                                            \
    OF_TWO(hbneu2, Pair)                                                                           \
    LANE_RELATION(ne, Pair)                                                                        \
    ORDERED_RELATION(eq, Pair)                                                                     \
    ORDERED_RELATION(lt, Pair)                                                                     \
    ORDERED_RELATION(le, Pair)                                                                     \
    ORDERED_RELATION(gt, Pair)                                                                     \
    ORDERED_RELATION(ge, Pair)                                                                     \
    SAME(__hisnan2, (Pair a), (a))                                                                 \
    ADAPTER(hisinf, "", (Scalar a), (a))

#define FUNCTIONS(Scalar, Pair)                                                                    \
    ARITHMETIC(hadd, Pair)                                                                         \
    ARITHMETIC(hsub, Pair)                                                                         \
    ARITHMETIC(hmul, Pair)                                                                         \
    SAME(__h2div, (Pair a, Pair b), (a, b))                                                        \
    SAME(__hfma2, (Pair a, Pair b, Pair c), (a, b, c))                                             \
    SAME(__hneg2, (Pair a), (a))                                                                   \
    SAME(__habs2, (Pair a), (a))                                                                   \
    OF_THREE(hfma2_sat, Pair)                                                                      \
    OF_THREE(hfma2_relu, Pair)                                                                     \
    OF_THREE(hcmadd, Pair)                                                                         \
    OF_TWO(hmax2, Pair)                                                                            \
    OF_TWO(hmin2, Pair)                                                                            \
    OF_TWO(hmax2_nan, Pair)                                                                        \
    OF_TWO(hmin2_nan, Pair)                                                                        \
    COMPARE("not fused", exact, (Scalar a, Scalar b, Scalar c), (__hadd_rn(__hmul_rn(a, b), c)),   \
            (cu2hip_hadd_rn(cu2hip_hmul_rn(a, b), c)))                                             \
    SAME(h2trunc, (Pair a), (a))                                                                   \
    SAME(h2ceil, (Pair a), (a))                                                                    \
    SAME(h2floor, (Pair a), (a))                                                                   \
    SAME(h2rint, (Pair a), (a))                                                                    \
    CLOSE(h2rcp, Pair)                                                                             \
    CLOSE(h2sqrt, Pair)                                                                            \
    CLOSE(h2rsqrt, Pair)                                                                           \
    CLOSE(h2exp, Pair)                                                                             \
    CLOSE(h2exp2, Pair)                                                                            \
    CLOSE(h2exp10, Pair)                                                                           \
    CLOSE(h2log, Pair)                                                                             \
    CLOSE(h2log2, Pair)                                                                            \
    CLOSE(h2log10, Pair)                                                                           \
    COMPARE("h2sin", within(1), (Pair a), (h2sin(a)), (cu2hip_h2sin(a)))                           \
    COMPARE("h2cos", within(1), (Pair a), (h2cos(a)), (cu2hip_h2cos(a)))                           \
    COMPARE("h2tanh", within(1), (Pair a), (h2tanh(a)), (cu2hip_h2tanh(a)))
