// HIP's host API for devices, errors, streams and launches. There is one device, and all work is
// done by the time that the call which submits it returns.
#include "host.h"

#include <chrono>
#include <cstring>
#include <map>
#include <utility>

extern "C" {
extern const model::Symbol symbols_start[] asm("__start_model_symbols") __attribute__((weak));
extern const model::Symbol symbols_stop[] asm("__stop_model_symbols") __attribute__((weak));
}

struct ihipStream_t {
};
struct ihipEvent_t {
    std::chrono::steady_clock::time_point recorded;
};

using namespace model;

namespace
{

hipError_t last_error;

struct Configuration {
    dim3 grid, block;
    size_t shared;
    hipStream_t stream;
};

std::vector<Configuration> pushed_configurations;

// From the host's stand-in for a kernel or variable to the device's own. Filled before main.
std::map<const void *, void *> &device_twins()
{
    static std::map<const void *, void *> twins;
    return twins;
}

void *find_symbol(const std::string &name)
{
    for (const Symbol *symbol = symbols_start; symbol != symbols_stop; symbol++)
        if (name == symbol->name)
            return symbol->address;
    return nullptr;
}

hipError_t launch(const void *function, dim3 grid, dim3 block, void **arguments, size_t shared,
                  bool cooperative)
{
    const auto kernel = reinterpret_cast<Kernel>(device_twin(function));
    const uint64_t threads = uint64_t{block.x} * block.y * block.z;
    const uint64_t blocks = uint64_t{grid.x} * grid.y * grid.z;
    if (!kernel)
        return fail(hipErrorInvalidDeviceFunction);
    if (threads == 0 || threads > max_block_threads || blocks == 0)
        return fail(hipErrorInvalidConfiguration);
    if (shared > shared_bytes)
        return fail(hipErrorInvalidValue);
    if (cooperative && blocks > max_resident_blocks)
        return fail(hipErrorCooperativeLaunchTooLarge);
    run({kernel, arguments, Triple{grid.x, grid.y, grid.z}, Triple{block.x, block.y, block.z},
         static_cast<uint32_t>(shared), cooperative});
    return hipSuccess;
}

hipDeviceProp_t describe_device()
{
    hipDeviceProp_t device{};
    const bool wide = wave_width() == 64;
    std::strcpy(device.name, "lockstep model");
    std::strcpy(device.gcnArchName, wide ? "gfx90a" : "gfx1100");
    device.major = wide ? 9 : 11;
    device.warpSize = static_cast<int>(wave_width());
    device.totalGlobalMem = memory_bytes;
    device.sharedMemPerBlock = device.sharedMemPerBlockOptin = shared_bytes;
    device.sharedMemPerMultiprocessor = device.maxSharedMemoryPerMultiProcessor = shared_bytes;
    device.maxThreadsPerBlock = max_block_threads;
    device.maxThreadsPerMultiProcessor = max_block_threads * blocks_per_unit;
    std::fill_n(device.maxThreadsDim, 3, max_block_threads);
    std::fill_n(device.maxGridSize, 3, INT32_MAX);
    device.multiProcessorCount = compute_units;
    device.cooperativeLaunch = device.managedMemory = device.canMapHostMemory = 1;
    return device;
}

std::map<hipDeviceAttribute_t, size_t> attributes_of(const hipDeviceProp_t &device)
{
    return {
        {hipDeviceAttributeWarpSize, device.warpSize},
        {hipDeviceAttributeComputeCapabilityMajor, device.major},
        {hipDeviceAttributeComputeCapabilityMinor, device.minor},
        {hipDeviceAttributeMultiprocessorCount, device.multiProcessorCount},
        {hipDeviceAttributeMaxThreadsPerBlock, device.maxThreadsPerBlock},
        {hipDeviceAttributeMaxThreadsPerMultiProcessor, device.maxThreadsPerMultiProcessor},
        {hipDeviceAttributeMaxGridDimX, device.maxGridSize[0]},
        {hipDeviceAttributeMaxSharedMemoryPerBlock, device.sharedMemPerBlock},
        {hipDeviceAttributeSharedMemPerBlockOptin, device.sharedMemPerBlockOptin},
        {hipDeviceAttributeMaxSharedMemoryPerMultiprocessor, device.sharedMemPerMultiprocessor},
        {hipDeviceAttributeCooperativeLaunch, device.cooperativeLaunch},
        {hipDeviceAttributeManagedMemory, device.managedMemory},
    };
}

} // namespace

hipError_t model::fail(hipError_t error)
{
    return last_error = error;
}

void *model::device_twin(const void *stand_in)
{
    const auto found = device_twins().find(stand_in);
    return found == device_twins().end() ? nullptr : found->second;
}

extern "C" {

// ---- What the compiler calls ----

void *__hipRegisterFatBinary(void *binary)
{
    return binary;
}
void __hipUnregisterFatBinary(void *) {}

void __hipRegisterFunction(void *, const void *stand_in, const char *name)
{
    device_twins()[stand_in] = find_symbol(name);
}

void __hipRegisterVar(void *, const void *stand_in, const char *name)
{
    device_twins()[stand_in] = find_symbol(name);
}

// Both sides reach a managed variable through a pointer. Its storage is the host's initial value.
void __hipRegisterManagedVar(void *, void **host_pointer, void *storage, const char *name)
{
    *host_pointer = device_twins()[storage] = storage;
    if (void *device_pointer = find_symbol(name))
        *static_cast<void **>(device_pointer) = storage;
}

hipError_t __hipPushCallConfiguration(dim3 grid, dim3 block, size_t shared, hipStream_t stream)
{
    pushed_configurations.push_back({grid, block, shared, stream});
    return hipSuccess;
}

hipError_t __hipPopCallConfiguration(dim3 *grid, dim3 *block, size_t *shared, hipStream_t *stream)
{
    const Configuration pushed = pushed_configurations.back();
    pushed_configurations.pop_back();
    *grid = pushed.grid;
    *block = pushed.block;
    *shared = pushed.shared;
    return give(stream, pushed.stream);
}

// ---- Launches ----

hipError_t hipLaunchKernel(const void *function, dim3 grid, dim3 block, void **arguments,
                           size_t shared, hipStream_t)
{
    return launch(function, grid, block, arguments, shared, false);
}

hipError_t hipLaunchCooperativeKernel(const void *function, dim3 grid, dim3 block, void **arguments,
                                      unsigned shared, hipStream_t)
{
    return launch(function, grid, block, arguments, shared, true);
}

hipError_t hipOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, const void *, int, size_t)
{
    return give(blocks, blocks_per_unit);
}

hipError_t hipOccupancyMaxPotentialBlockSize(int *grid, int *block, const void *, size_t, int limit)
{
    *grid = max_resident_blocks;
    return give(block, limit ? limit : max_block_threads);
}

hipError_t hipFuncSetAttribute(const void *, hipFuncAttribute attribute, int value)
{
    const bool too_much =
        attribute == hipFuncAttributeMaxDynamicSharedMemorySize && size_t(value) > shared_bytes;
    return too_much ? fail(hipErrorInvalidValue) : hipSuccess;
}

// ---- The device and errors ----

hipError_t hipGetDeviceCount(int *count)
{
    return give(count, 1);
}
hipError_t hipGetDevice(int *device)
{
    return give(device, 0);
}
hipError_t hipSetDevice(int device)
{
    return device ? fail(hipErrorInvalidDevice) : hipSuccess;
}
hipError_t hipDeviceSynchronize()
{
    return hipSuccess;
}
hipError_t hipDeviceReset()
{
    return hipSuccess;
}
hipError_t hipRuntimeGetVersion(int *version)
{
    return give(version, HIP_VERSION);
}
hipError_t hipDriverGetVersion(int *version)
{
    return give(version, HIP_VERSION);
}

hipError_t hipGetDeviceProperties(hipDeviceProp_t *properties, int device)
{
    return device ? fail(hipErrorInvalidDevice) : give(properties, describe_device());
}

hipError_t hipDeviceGetAttribute(int *value, hipDeviceAttribute_t attribute, int device)
{
    const auto attributes = attributes_of(describe_device());
    if (!attributes.contains(attribute))
        stop("device attribute " + std::to_string(attribute) + " is not modelled");
    return device ? fail(hipErrorInvalidDevice) : give(value, attributes.at(attribute));
}

hipError_t hipPeekAtLastError()
{
    return last_error;
}
hipError_t hipGetLastError()
{
    return std::exchange(last_error, hipSuccess);
}
const char *hipGetErrorString(hipError_t error)
{
    return error ? "an error" : "no error";
}
const char *hipGetErrorName(hipError_t error)
{
    return error ? "hipError" : "hipSuccess";
}

// ---- Streams and events ----

hipError_t hipStreamCreate(hipStream_t *stream)
{
    return give(stream, new ihipStream_t);
}
hipError_t hipStreamCreateWithFlags(hipStream_t *made, unsigned)
{
    return hipStreamCreate(made);
}
hipError_t hipStreamSynchronize(hipStream_t)
{
    return hipSuccess;
}
hipError_t hipStreamWaitEvent(hipStream_t, hipEvent_t, unsigned)
{
    return hipSuccess;
}
hipError_t hipEventCreate(hipEvent_t *event)
{
    return give(event, new ihipEvent_t);
}
hipError_t hipEventCreateWithFlags(hipEvent_t *event, unsigned)
{
    return hipEventCreate(event);
}
hipError_t hipEventSynchronize(hipEvent_t)
{
    return hipSuccess;
}

int hipGetStreamDeviceId(hipStream_t)
{
    return 0;
}

hipError_t hipStreamGetDevice(hipStream_t, hipDevice_t *device)
{
    return give(device, 0);
}

hipError_t hipStreamDestroy(hipStream_t stream)
{
    delete stream;
    return hipSuccess;
}

hipError_t hipEventDestroy(hipEvent_t event)
{
    delete event;
    return hipSuccess;
}

hipError_t hipEventRecord(hipEvent_t event, hipStream_t)
{
    return give(&event->recorded, std::chrono::steady_clock::now());
}

hipError_t hipEventElapsedTime(float *milliseconds, hipEvent_t start, hipEvent_t end)
{
    const std::chrono::duration<float, std::milli> elapsed = end->recorded - start->recorded;
    return give(milliseconds, elapsed.count());
}
}
