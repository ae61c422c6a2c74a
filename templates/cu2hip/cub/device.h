// CUB's algorithms for a whole device, which are hipCUB's, and its helpers for the host.
#ifndef CU2HIP_CUB_DEVICE_H
#define CU2HIP_CUB_DEVICE_H

#include "../libcu/limits.h"
#include "iterators.h"

// hipCUB starts its minima and maxima from these limits, which would be 0 otherwise.
template <> struct std::numeric_limits<__half> : cuda::std::numeric_limits<__half> {
};
template <>
struct std::numeric_limits<cu2hip_bfloat16> : cuda::std::numeric_limits<cu2hip_bfloat16> {
};

#include "device_reduce.h"
#include "radix_bits.h"

#include <hipcub/hipcub.hpp>

// A partition into three counts in a uint2, and CUDA's has no operators.
template <> struct rocprim::plus<uint2> {
    __host__ __device__ uint2 operator()(const uint2 &a, const uint2 &b) const
    {
        return {a.x + b.x, a.y + b.y};
    }
};

namespace cu2hip_cub
{

using hipcub::AliasTemporaries;
using hipcub::CachingDeviceAllocator;
using hipcub::DeviceAdjacentDifference;
using hipcub::DeviceCopy;
using hipcub::DeviceHistogram;
using hipcub::DeviceMemcpy;
using hipcub::DeviceMergeSort;
using hipcub::DevicePartition;
using hipcub::DeviceRadixSort;
using hipcub::DeviceRunLengthEncode;
using hipcub::DeviceScan;
using hipcub::DeviceSegmentedRadixSort;
using hipcub::DeviceSegmentedSort;
using hipcub::DeviceSelect;
using hipcub::DeviceSpmv;
using hipcub::GRID_MAPPING_DYNAMIC;
using hipcub::GRID_MAPPING_RAKE;
using hipcub::GRID_MAPPING_STRIP_MINE;
using hipcub::GridBarrier;
using hipcub::GridBarrierLifetime;
using hipcub::GridEvenShare;
using hipcub::GridMappingStrategy;
using hipcub::GridQueue;
#if HIPCUB_VERSION_MAJOR >= 4
using hipcub::DeviceFor;
#endif
#if __has_include(<hipcub/device/device_merge.hpp>)
using hipcub::DeviceMerge;
#endif
#if __has_include(<hipcub/device/device_transform.hpp>)
using hipcub::DeviceTransform;
#endif

inline int CurrentDevice()
{
    int device = -1;
    return hipGetDevice(&device) == hipSuccess ? device : -1;
}

inline int DeviceCount()
{
    int count = -1;
    return hipGetDeviceCount(&count) == hipSuccess ? count : -1;
}

inline hipError_t PtxVersion(int &version, int /*device*/ = 0)
{
    version = CU2HIP_CUDA_LEVEL;
    return hipSuccess;
}

inline hipError_t SmVersion(int &version, int device = 0)
{
    return PtxVersion(version, device);
}

inline hipError_t SyncStream(hipStream_t stream)
{
    return hipStreamSynchronize(stream);
}

template <class Kernel>
hipError_t MaxSmOccupancy(int &blocks, Kernel kernel, int threads, int dynamic_shared = 0)
{
    return hipOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel, threads,
                                                        static_cast<size_t>(dynamic_shared));
}

// Makes a device the current one while it lives.
class SwitchDevice
{
  public:
    explicit SwitchDevice(int device) : previous(CurrentDevice())
    {
        (void)HipcubDebug(hipSetDevice(device));
    }
    SwitchDevice(const SwitchDevice &) = delete;
    SwitchDevice &operator=(const SwitchDevice &) = delete;
    ~SwitchDevice()
    {
        (void)HipcubDebug(hipSetDevice(previous));
    }

  private:
    int previous;
};

} // namespace cu2hip_cub

#endif
