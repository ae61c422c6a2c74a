/* What the host files and the CUDA files share. Its types must be the same on both sides. */
#pragma once

#include <cuda_bf16.h>
#include <cuda_runtime.h>

cudaError_t sum_of_squares(const float *values, float *sum, __nv_bfloat16 scale,
                           cudaStream_t stream);

extern "C" int count_devices(void);
