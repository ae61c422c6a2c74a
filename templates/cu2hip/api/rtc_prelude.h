/* What CUDA source compiled at run time sees before its first line. This is not included by
 * translated code: the build puts its text into rtc_texts.h, and rtc.h hands that to hipRTC. */
#ifndef CU2HIP_API_RTC_PRELUDE_H
#define CU2HIP_API_RTC_PRELUDE_H

/* hipRTC's own declarations are already read, so NVIDIA's macros cannot mislead them. */
#define __CUDACC__ 1
#define __CUDACC_RTC__ 1
#define __CUDA_ARCH__ CU2HIP_CUDA_LEVEL
#define __CUDACC_VER_MAJOR__ (CU2HIP_CUDA_VERSION / 1000)
#define __CUDACC_VER_MINOR__ (CU2HIP_CUDA_VERSION % 1000 / 10)
#define CUDART_VERSION CU2HIP_CUDA_VERSION

#ifndef NULL
#define NULL __null
#endif

#undef assert
#ifdef NDEBUG
#define assert(condition) ((void)0)
#else
#define assert(condition) ((condition) ? (void)0 : __builtin_trap())
#endif

#define __trap() __builtin_trap()
#define __grid_constant__

/* CUDA's second bound counts blocks and HIP's counts wavefronts. It is only a wish, so it goes. */
#undef __launch_bounds__
#define __launch_bounds__(threads, ...) __attribute__((amdgpu_flat_work_group_size(1, threads)))

#include <cu2hip_vectors.h>

#if !CU2HIP_NATIVE_WARP
#include <cu2hip_warp_names.h>
#endif

#ifdef CU2HIP_DEFAULT_DEVICE
#pragma clang force_cuda_host_device begin
#endif

#endif
