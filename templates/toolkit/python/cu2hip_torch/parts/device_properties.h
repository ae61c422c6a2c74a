// PyTorch's queries of a device answer as CUDA's own do after translation. These precede its
// declarations, and the tag keeps them apart from the functions in its library.
#pragma once

#include <c10/hip/HIPFunctions.h>

#include <cu2hip/api/device.h>
#include <map>
#include <mutex>

namespace at::cuda
{

__attribute__((abi_tag("cu2hip"))) inline hipDeviceProp_t *
getDeviceProperties(c10::DeviceIndex device)
{
    static std::mutex mutex;
    static std::map<int, hipDeviceProp_t> known;
    const int index = device < 0 ? current_device() : device;
    const std::lock_guard<std::mutex> lock(mutex);

    if (!known.count(index)) {
        hipDeviceProp_t properties;
        const hipError_t status = cu2hipGetDeviceProperties(&properties, index);
        TORCH_CHECK(status == hipSuccess, "device ", index, ": ", hipGetErrorString(status));
        known[index] = properties;
    }
    return &known[index];
}

__attribute__((abi_tag("cu2hip"))) inline hipDeviceProp_t *getCurrentDeviceProperties()
{
    return getDeviceProperties(-1);
}

} // namespace at::cuda
