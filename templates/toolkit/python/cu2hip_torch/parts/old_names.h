// Before hipify 2.0, PyTorch's build for ROCm renamed classes and macros as well as headers.
#pragma once

#include <ATen/hip/impl/HIPCachingAllocatorMasqueradingAsCUDA.h>
#include <ATen/hip/impl/HIPGuardImplMasqueradingAsCUDA.h>

namespace c10::cuda
{
using namespace c10::hip;
}

namespace c10::hip
{

using CUDAGuard = HIPGuardMasqueradingAsCUDA;
using OptionalCUDAGuard = OptionalHIPGuardMasqueradingAsCUDA;
using CUDAStream = HIPStreamMasqueradingAsCUDA;
using CUDAStreamGuard = HIPStreamGuardMasqueradingAsCUDA;
using OptionalCUDAStreamGuard = OptionalHIPStreamGuardMasqueradingAsCUDA;
using CUDAMultiStreamGuard = HIPMultiStreamGuardMasqueradingAsCUDA;

namespace CUDACachingAllocator
{

using namespace HIPCachingAllocatorMasqueradingAsCUDA;
using CUDAAllocator = HIPCachingAllocator::HIPAllocator;

inline void recordStream(const DataPtr &pointer, CUDAStream stream)
{
    recordStreamMasqueradingAsCUDA(pointer, stream);
}

} // namespace CUDACachingAllocator
} // namespace c10::hip

#define getCurrentCUDAStream getCurrentHIPStreamMasqueradingAsCUDA
#define setCurrentCUDAStream setCurrentHIPStreamMasqueradingAsCUDA
#define getDefaultCUDAStream getDefaultHIPStreamMasqueradingAsCUDA
#define getStreamFromPool getStreamFromPoolMasqueradingAsCUDA
#define getStreamFromExternal getStreamFromExternalMasqueradingAsCUDA
#define CUDAStreamCaptureModeGuard HIPStreamCaptureModeGuard

#define C10_CUDA_CHECK C10_HIP_CHECK
#define C10_CUDA_CHECK_WARN C10_HIP_CHECK_WARN
#define C10_CUDA_CLEAR_ERROR C10_HIP_CLEAR_ERROR
#define C10_CUDA_ERROR_HANDLED C10_HIP_ERROR_HANDLED
#define C10_CUDA_IGNORE_ERROR C10_HIP_IGNORE_ERROR
#define C10_CUDA_KERNEL_LAUNCH_CHECK C10_HIP_KERNEL_LAUNCH_CHECK
