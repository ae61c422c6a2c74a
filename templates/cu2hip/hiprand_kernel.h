// hipRAND's device API. The engines that index their vectors get ones that allow it.
#ifndef CU2HIP_HIPRAND_KERNEL_H
#define CU2HIP_HIPRAND_KERNEL_H

#include "hip_like_vectors.h"

#ifdef CU2HIP_HAS_CUDA_VECTORS
#include <hip/hip_runtime.h>
#include <rocrand/rocrand_common.h>

#define uint2 cu2hip::HipLike<uint2>
#define uint4 cu2hip::HipLike<uint4>
#define ulonglong2 cu2hip::HipLike<ulonglong2>
#define ulonglong4 cu2hip::HipLike<ulonglong4>
#pragma push_macro("data")
#undef data
#define data elements() // ROCm 6 indexes a member of this name.
#include <rocrand/rocrand_philox4x32_10.h>
#include <rocrand/rocrand_threefry2x32_20.h>
#include <rocrand/rocrand_threefry2x64_20.h>
#include <rocrand/rocrand_threefry4x32_20.h>
#include <rocrand/rocrand_threefry4x64_20.h>
#pragma pop_macro("data")
#undef uint2
#undef uint4
#undef ulonglong2
#undef ulonglong4
#endif

#include <hiprand/hiprand_kernel.h>

#endif
