/* Lets this CUDA tree build for AMD too. `cu2hip --single-source` writes it: run that again after
 * using more of CUDA. A host compiler builds for AMD when it is given -DUSE_HIP. */
#ifndef CU2HIP_CUDA_TO_HIP_H
#define CU2HIP_CUDA_TO_HIP_H

#define CU2HIP_UNWRAP(...) __VA_ARGS__

#if defined(__HIP__) || defined(__HIP_PLATFORM_AMD__) || defined(USE_HIP)

#define CU2HIP_EITHER(nvidia, amd) CU2HIP_UNWRAP amd
#define CU2HIP_ONLY(...) __VA_ARGS__

/* nvcc only warns where a value in braces is narrowed. */
#pragma GCC diagnostic ignored "-Wnarrowing"

#include "cu2hip/platform.h"

/* What this tree uses. */
#ifdef __HIPCC__
#include <hip/hip_runtime.h>
#include "cu2hip/config.h"
#endif

#ifdef CU2HIP_CUDA_VERSION
#define CUDART_VERSION CU2HIP_CUDA_VERSION
#endif
#define cudaFree hipFree

#else

#define CU2HIP_EITHER(nvidia, amd) CU2HIP_UNWRAP nvidia
#define CU2HIP_ONLY(...)
#define cu2hip_warpSize warpSize

#if defined(__cplusplus) && __cplusplus >= 201103L
extern "C++" {
template <class Type> using cu2hip_aliasing = Type;
}
#endif

#endif
#endif
