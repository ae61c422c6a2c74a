/* What goes before any header of ROCm's. */
#ifndef CU2HIP_PLATFORM_H
#define CU2HIP_PLATFORM_H

/* They ask which vendor they are for, and only a HIP compiler tells them. */
#ifndef __HIP_PLATFORM_AMD__
#define __HIP_PLATFORM_AMD__ 1
#endif

#if defined(CUDA_API_PER_THREAD_DEFAULT_STREAM) && !defined(HIP_API_PER_THREAD_DEFAULT_STREAM)
#define HIP_API_PER_THREAD_DEFAULT_STREAM 1
#endif

#ifndef __NVCC__
#include "vectors.h"
#endif

#endif
