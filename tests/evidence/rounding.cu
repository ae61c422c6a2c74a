// Float and double arithmetic and conversions in the four rounding modes.
#include "evidence.h"

#include <cu2hip/convert.h>
#include <cu2hip/float_arithmetic.h>

#define SAME(name, parameters, arguments) TWIN("__" #name, exact, parameters, (__##name arguments))

#define ARITHMETIC(Float, letter, fused, mode)                                                     \
    ADAPTER(letter##add_##mode, "", (Float a, Float b), (a, b))                                    \
    ADAPTER(letter##sub_##mode, "", (Float a, Float b), (a, b))                                    \
    ADAPTER(letter##mul_##mode, "", (Float a, Float b), (a, b))                                    \
    ADAPTER(letter##div_##mode, "", (Float a, Float b), (a, b))                                    \
    ADAPTER(letter##rcp_##mode, "", (Float a), (a))                                                \
    ADAPTER(letter##sqrt_##mode, "", (Float a), (a))                                               \
    ADAPTER(fused##_##mode, "", (Float a, Float b, Float c), (a, b, c))                            \
    ADAPTER(fused##_##mode, " cancelling", (Float a, Float b), (a, b, -(a * b)))                   \
    ADAPTER(Float##2int_##mode, "", (Float a), (a))                                                \
    ADAPTER(Float##2uint_##mode, "", (Float a), (a))                                               \
    ADAPTER(Float##2ll_##mode, "", (Float a), (a))                                                 \
    ADAPTER(Float##2ull_##mode, "", (Float a), (a))

// HIP's conversions to floats are right. Translated PTX uses ours.
#define TO_FLOAT(name, From, ours)                                                                 \
    SAME(name, (From a), (a))                                                                      \
    COMPARE("__" #name " ours", exact, (From a), (__##name(a)), ours)
#define FROM_INTEGER(name, Integer, Float, mode)                                                   \
    TO_FLOAT(name##2##Float##_##mode, Integer,                                                     \
             (cu2hip::from_integer<Float>(a, cu2hip::Round::mode)))

#define IN_MODE(mode)                                                                              \
    ARITHMETIC(float, f, fmaf, mode)                                                               \
    ARITHMETIC(double, d, fma, mode)                                                               \
    FROM_INTEGER(int, s32, float, mode)                                                            \
    FROM_INTEGER(uint, u32, float, mode)                                                           \
    FROM_INTEGER(ll, s64, float, mode)                                                             \
    FROM_INTEGER(ull, u64, float, mode)                                                            \
    FROM_INTEGER(ll, s64, double, mode)                                                            \
    FROM_INTEGER(ull, u64, double, mode)                                                           \
    TO_FLOAT(double2float_##mode, double, (cu2hip::to_float(a, cu2hip::Round::mode)))
CU2HIP_EACH_ROUNDING(IN_MODE)

ADAPTER(frsqrt_rn, "", (float a), (a))
ADAPTER(saturatef, "", (float a), (a))
SAME(hiloint2double, (s32 a, s32 b), (a, b))
SAME(double2hiint, (double a), (a))
SAME(double2loint, (double a), (a))

COMPARE("float not fused", exact, (float a, float b, float c), (__fadd_rn(__fmul_rn(a, b), c)),
        (cu2hip_fadd_rn(cu2hip_fmul_rn(a, b), c)))
COMPARE("double not fused", exact, (double a, double b, double c), (__dsub_rn(__dmul_rn(a, b), c)),
        (cu2hip_dsub_rn(cu2hip_dmul_rn(a, b), c)))
