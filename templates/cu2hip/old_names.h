// The short names of intrinsics that CUDA had up to release 11, where they took a rounding mode.
#ifndef CU2HIP_OLD_NAMES_H
#define CU2HIP_OLD_NAMES_H

#include "convert.h"
#include "round_mode.h"

#ifdef __HIP__

#define CU2HIP_OLD_CONVERSION(Result, name, Operand, stem, usual_mode)                             \
    __device__ inline Result cu2hip_##name(Operand operand, cu2hipRoundMode mode = usual_mode)     \
    {                                                                                              \
        return mode == cu2hipRoundNearest  ? stem##_rn(operand)                                    \
               : mode == cu2hipRoundPosInf ? stem##_ru(operand)                                    \
               : mode == cu2hipRoundMinInf ? stem##_rd(operand)                                    \
                                           : stem##_rz(operand);                                   \
    }
CU2HIP_OLD_CONVERSION(int, float2int, float, cu2hip_float2int, cu2hipRoundZero)
CU2HIP_OLD_CONVERSION(unsigned, float2uint, float, cu2hip_float2uint, cu2hipRoundZero)
CU2HIP_OLD_CONVERSION(float, int2float, int, __int2float, cu2hipRoundNearest)
CU2HIP_OLD_CONVERSION(float, uint2float, unsigned, __uint2float, cu2hipRoundNearest)
#undef CU2HIP_OLD_CONVERSION

#endif
#endif
