/* What translated code takes the GPU and the toolkit to be. NVIDIA's own macros stay undefined,
 * because they would mislead ROCm's headers. */
#ifndef CU2HIP_CONFIG_H
#define CU2HIP_CONFIG_H

/* The version of cu2hip that these headers are of. */
#define CU2HIP_RELEASE "0.2.0"

/* The compute capability, as --cuda-arch gives it: 800 for sm_80. */
#ifndef CU2HIP_CUDA_LEVEL
#define CU2HIP_CUDA_LEVEL 800
#endif

/* 1 under --warp=native, where a warp is as wide as the wavefront. */
#ifndef CU2HIP_NATIVE_WARP
#define CU2HIP_NATIVE_WARP 0
#endif

#define CU2HIP_CUDA_VERSION 12040
#define CU2HIP_CUDA_VERSION_MAJOR 12
#define CU2HIP_CUDA_VERSION_MINOR 4
#define CU2HIP_CUDA_VERSION_BUILD 131

#ifdef __HIPCC__
#define CU2HIP_CUDA_ARCH_LIST CU2HIP_CUDA_LEVEL
#define CU2HIP_NVCC_VERSION_MAJOR CU2HIP_CUDA_VERSION_MAJOR
#define CU2HIP_NVCC_VERSION_MINOR CU2HIP_CUDA_VERSION_MINOR
#define CU2HIP_NVCC_VERSION_BUILD CU2HIP_CUDA_VERSION_BUILD
#endif

#ifdef __HIP_DEVICE_COMPILE__
#define CU2HIP_CUDA_ARCH CU2HIP_CUDA_LEVEL
#define CU2HIP_IS_DEVICE_PASS true
#else
#define CU2HIP_IS_DEVICE_PASS false
#endif

#endif
