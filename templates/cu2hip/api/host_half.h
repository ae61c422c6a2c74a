/* For ROCm headers that include hip_fp16.h. Under a host compiler that would define a __half
 * without CUDA's conversions, so ours must come first. */
#ifndef CU2HIP_API_HOST_HALF_H
#define CU2HIP_API_HOST_HALF_H

#include "../platform.h"

#if defined(__cplusplus) && !defined(__HIP__)
#include "../half.h"
#endif

#endif
