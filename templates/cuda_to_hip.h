/* Lets this CUDA tree build for AMD too. `cu2hip --single-source` writes it: run that again after
 * using more of CUDA. A host compiler builds for AMD when it is given -DUSE_HIP. */
#ifndef CU2HIP_CUDA_TO_HIP_H
#define CU2HIP_CUDA_TO_HIP_H

#define CU2HIP_UNWRAP(...) __VA_ARGS__

#if defined(__HIP__) || defined(__HIP_PLATFORM_AMD__) || defined(USE_HIP)

#define CU2HIP_EITHER(nvidia, amd) CU2HIP_UNWRAP amd
#define CU2HIP_ONLY(...) __VA_ARGS__

#include "cu2hip/hip_runtime.h"

/* What this tree uses. */

#else

#define CU2HIP_EITHER(nvidia, amd) CU2HIP_UNWRAP nvidia
#define CU2HIP_ONLY(...)
#define cu2hip_warpSize warpSize
#define cu2hip_shifted(...) (__VA_ARGS__)
#define cu2hip_shifted_in_place(...) (__VA_ARGS__)
#define CU2HIP_SHL <<
#define CU2HIP_SHR >>

#endif

/* The marks that make the lanes of an AMD wavefront take turns mean nothing elsewhere. */
#ifndef CU2HIP_BEGIN_TURNS
#define CU2HIP_BEGIN_TURNS(lanes) {
#define CU2HIP_END_TURNS() }
#endif

#endif
