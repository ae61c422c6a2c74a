// AMD's bfloat16 header, which hipCUB and PyTorch include, made to compile with CUDA's vector
// types.
#ifndef CU2HIP_HIP_BF16_H
#define CU2HIP_HIP_BF16_H

#include "platform.h"

#if defined(__HIP__) && defined(CU2HIP_HAS_CUDA_VECTORS)
#include "hip_like_vectors.h"

#include <hip/hip_fp16.h>

#define float2 cu2hip::HipLike<float2>
#include <hip/hip_bf16.h>
#undef float2
#endif

#endif
