// AMD's header of 8-bit floats, which hipBLASLt includes, made to compile with CUDA's vector types.
#ifndef CU2HIP_HIP_FP8_H
#define CU2HIP_HIP_FP8_H

#include "hip_bf16.h"

#if defined(__HIP__) && defined(CU2HIP_HAS_CUDA_VECTORS)
#define float2 cu2hip::HipLike<float2>
#define float4 cu2hip::HipLike<float4>
#include <hip/hip_fp8.h>
#undef float2
#undef float4
#endif

#endif
