/* What we use of CUDA's driver API and of HIP, declared without their headers. A test holds every
 * signature, size and constant against the real ones. Every function returns an int, 0 for success.
 *
 * CUDA exports obsolete functions under the plain names, hence each _v2. */
#ifndef RUNTIME_ABI_DRIVER_H
#define RUNTIME_ABI_DRIVER_H

#include <stddef.h>

/* Passed by value, so its size matters. */
typedef struct {
    char bytes[64];
} RawIpcHandle;

typedef struct {
    unsigned char bytes[16];
} RawUuid;

/* hipDeviceProp_tR0600, of which only the architecture has no attribute. */
typedef struct __attribute__((aligned(8))) {
    char before[1160];
    char arch_name[256];
    char after[56];
} HipProperties;

/* clang-format off */

/* Calls that the vendors have in common: our name, CUDA's, HIP's, parameters. */
#define DRIVER_CALLS(X) \
    X(init, cuInit, hipInit, (unsigned)) \
    X(version, cuDriverGetVersion, hipDriverGetVersion, (int *)) \
    X(device_count, cuDeviceGetCount, hipGetDeviceCount, (int *)) \
    X(device_handle, cuDeviceGet, hipDeviceGet, (int *, int)) \
    X(device_name, cuDeviceGetName, hipDeviceGetName, (char *, int, int)) \
    X(device_uuid, cuDeviceGetUuid_v2, hipDeviceGetUuid, (RawUuid *, int)) \
    X(device_address, cuDeviceGetPCIBusId, hipDeviceGetPCIBusId, (char *, int, int)) \
    X(device_memory, cuDeviceTotalMem_v2, hipDeviceTotalMem, (size_t *, int)) \
    X(device_attribute, cuDeviceGetAttribute, hipDeviceGetAttribute, (int *, int, int)) \
    X(can_access_peer, cuDeviceCanAccessPeer, hipDeviceCanAccessPeer, (int *, int, int)) \
    X(synchronize, cuCtxSynchronize, hipDeviceSynchronize, (void)) \
    X(mem_alloc, cuMemAlloc_v2, hipMalloc, (void **, size_t)) \
    X(mem_free, cuMemFree_v2, hipFree, (void *)) \
    X(mem_set, cuMemsetD8Async, hipMemsetD8Async, (void *, unsigned char, size_t, void *)) \
    X(mem_range, cuMemGetAddressRange_v2, hipMemGetAddressRange, (void **, size_t *, const void *)) \
    X(mem_available, cuMemGetInfo_v2, hipMemGetInfo, (size_t *, size_t *)) \
    X(ipc_export, cuIpcGetMemHandle, hipIpcGetMemHandle, (RawIpcHandle *, void *)) \
    X(ipc_open, cuIpcOpenMemHandle_v2, hipIpcOpenMemHandle, (void **, RawIpcHandle, unsigned)) \
    X(ipc_close, cuIpcCloseMemHandle, hipIpcCloseMemHandle, (void *)) \
    X(stream_create, cuStreamCreate, hipStreamCreateWithFlags, (void **, unsigned)) \
    X(stream_destroy, cuStreamDestroy_v2, hipStreamDestroy, (void *)) \
    X(stream_synchronize, cuStreamSynchronize, hipStreamSynchronize, (void *)) \
    X(stream_wait, cuStreamWaitEvent, hipStreamWaitEvent, (void *, void *, unsigned)) \
    X(event_create, cuEventCreate, hipEventCreateWithFlags, (void **, unsigned)) \
    X(event_destroy, cuEventDestroy_v2, hipEventDestroy, (void *)) \
    X(event_record, cuEventRecord, hipEventRecord, (void *, void *)) \
    X(event_synchronize, cuEventSynchronize, hipEventSynchronize, (void *)) \
    X(event_elapsed, cuEventElapsedTime, hipEventElapsedTime, (float *, void *, void *)) \
    X(module_load, cuModuleLoadData, hipModuleLoadData, (void **, const void *)) \
    X(module_unload, cuModuleUnload, hipModuleUnload, (void *)) \
    X(module_function, cuModuleGetFunction, hipModuleGetFunction, (void **, void *, const char *)) \
    X(module_global, cuModuleGetGlobal_v2, hipModuleGetGlobal, \
      (void **, size_t *, void *, const char *)) \
    X(function_attribute, cuFuncGetAttribute, hipFuncGetAttribute, (int *, int, void *)) \
    X(launch, cuLaunchKernel, hipModuleLaunchKernel, \
      (void *, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, void *, \
       void **, void **))

/* Calls of one vendor: our name, theirs, parameters. */
#define CUDA_CALLS(X) \
    X(error_text, cuGetErrorString, (int, const char **)) \
    X(retain_primary, cuDevicePrimaryCtxRetain, (void **, int)) \
    X(current_context, cuCtxGetCurrent, (void **)) \
    X(context_device, cuCtxGetDevice, (int *)) \
    X(push_context, cuCtxPushCurrent_v2, (void *)) \
    X(pop_context, cuCtxPopCurrent_v2, (void **)) \
    X(mem_copy, cuMemcpyAsync, (void *, const void *, size_t, void *)) \
    X(set_function_attribute, cuFuncSetAttribute, (void *, int, int))

#define HIP_CALLS(X) \
    X(get_device, hipGetDevice, (int *)) \
    X(set_device, hipSetDevice, (int)) \
    X(take_last_error, hipGetLastError, (void)) \
    X(runtime_version, hipRuntimeGetVersion, (int *)) \
    X(properties, hipGetDevicePropertiesR0600, (HipProperties *, int)) \
    X(mem_alloc_with_flags, hipExtMallocWithFlags, (void **, size_t, unsigned)) \
    X(mem_copy, hipMemcpyAsync, (void *, const void *, size_t, int, void *))

/* hipGetErrorString alone returns something else. */
typedef const char *HipErrorText(int);

/* Properties that are a device attribute on both: ours, CUDA's number and name, HIP's. */
#define DEVICE_ATTRIBUTES(X) \
    X(MULTIPROCESSORS, 16, MULTIPROCESSOR_COUNT, 63, MultiprocessorCount) \
    X(WAVEFRONT_SIZE, 10, WARP_SIZE, 87, WarpSize) \
    X(MAX_CLOCK_KHZ, 13, CLOCK_RATE, 5, ClockRate) \
    X(MAX_MEMORY_CLOCK_KHZ, 36, MEMORY_CLOCK_RATE, 60, MemoryClockRate) \
    X(MEMORY_BUS_BITS, 37, GLOBAL_MEMORY_BUS_WIDTH, 59, MemoryBusWidth) \
    X(L2_CACHE_BYTES, 38, L2_CACHE_SIZE, 19, L2CacheSize) \
    X(MAX_THREADS_PER_BLOCK, 1, MAX_THREADS_PER_BLOCK, 56, MaxThreadsPerBlock) \
    X(MAX_THREADS_PER_MULTIPROCESSOR, 39, MAX_THREADS_PER_MULTIPROCESSOR, \
      57, MaxThreadsPerMultiProcessor) \
    X(MAX_BLOCK_X, 2, MAX_BLOCK_DIM_X, 26, MaxBlockDimX) \
    X(MAX_BLOCK_Y, 3, MAX_BLOCK_DIM_Y, 27, MaxBlockDimY) \
    X(MAX_BLOCK_Z, 4, MAX_BLOCK_DIM_Z, 28, MaxBlockDimZ) \
    X(MAX_GRID_X, 5, MAX_GRID_DIM_X, 29, MaxGridDimX) \
    X(MAX_GRID_Y, 6, MAX_GRID_DIM_Y, 30, MaxGridDimY) \
    X(MAX_GRID_Z, 7, MAX_GRID_DIM_Z, 31, MaxGridDimZ) \
    X(REGISTERS_PER_BLOCK, 12, MAX_REGISTERS_PER_BLOCK, 71, MaxRegistersPerBlock) \
    X(STATIC_SHARED_BYTES, 8, MAX_SHARED_MEMORY_PER_BLOCK, 74, MaxSharedMemoryPerBlock) \
    X(MAX_SHARED_BYTES, 97, MAX_SHARED_MEMORY_PER_BLOCK_OPTIN, 74, MaxSharedMemoryPerBlock)

/* Constants with one value on both: our name, the value, CUDA's name, HIP's. */
#define DRIVER_CONSTANTS(X) \
    X(DRIVER_INVALID_VALUE, 1, CUDA_ERROR_INVALID_VALUE, hipErrorInvalidValue) \
    X(DRIVER_OUT_OF_MEMORY, 2, CUDA_ERROR_OUT_OF_MEMORY, hipErrorOutOfMemory) \
    X(DRIVER_NOT_INITIALIZED, 3, CUDA_ERROR_NOT_INITIALIZED, hipErrorNotInitialized) \
    X(DRIVER_NO_DEVICE, 100, CUDA_ERROR_NO_DEVICE, hipErrorNoDevice) \
    X(DRIVER_INVALID_DEVICE, 101, CUDA_ERROR_INVALID_DEVICE, hipErrorInvalidDevice) \
    X(DRIVER_INVALID_IMAGE, 200, CUDA_ERROR_INVALID_IMAGE, hipErrorInvalidImage) \
    X(DRIVER_INVALID_CONTEXT, 201, CUDA_ERROR_INVALID_CONTEXT, hipErrorInvalidContext) \
    X(DRIVER_NO_BINARY, 209, CUDA_ERROR_NO_BINARY_FOR_GPU, hipErrorNoBinaryForGpu) \
    X(DRIVER_INVALID_PTX, 218, CUDA_ERROR_INVALID_PTX, hipErrorInvalidKernelFile) \
    X(DRIVER_INVALID_SOURCE, 300, CUDA_ERROR_INVALID_SOURCE, hipErrorInvalidSource) \
    X(DRIVER_INVALID_HANDLE, 400, CUDA_ERROR_INVALID_HANDLE, hipErrorInvalidHandle) \
    X(DRIVER_NOT_FOUND, 500, CUDA_ERROR_NOT_FOUND, hipErrorNotFound) \
    X(DRIVER_NOT_READY, 600, CUDA_ERROR_NOT_READY, hipErrorNotReady) \
    X(DRIVER_ILLEGAL_ADDRESS, 700, CUDA_ERROR_ILLEGAL_ADDRESS, hipErrorIllegalAddress) \
    X(DRIVER_OUT_OF_RESOURCES, 701, CUDA_ERROR_LAUNCH_OUT_OF_RESOURCES, \
      hipErrorLaunchOutOfResources) \
    X(DRIVER_TIMEOUT, 702, CUDA_ERROR_LAUNCH_TIMEOUT, hipErrorLaunchTimeOut) \
    X(DRIVER_ASSERT, 710, CUDA_ERROR_ASSERT, hipErrorAssert) \
    X(DRIVER_LAUNCH_FAILED, 719, CUDA_ERROR_LAUNCH_FAILED, hipErrorLaunchFailure) \
    X(DRIVER_NOT_SUPPORTED, 801, CUDA_ERROR_NOT_SUPPORTED, hipErrorNotSupported) \
    X(IPC_LAZY_PEER_ACCESS, 1, CU_IPC_MEM_LAZY_ENABLE_PEER_ACCESS, hipIpcMemLazyEnablePeerAccess) \
    X(FUNCTION_MAX_THREADS, 0, CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK, \
      HIP_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK) \
    X(FUNCTION_SHARED_BYTES, 1, CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES, \
      HIP_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES) \
    X(FUNCTION_LOCAL_BYTES, 3, CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES, \
      HIP_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES) \
    X(FUNCTION_REGISTERS, 4, CU_FUNC_ATTRIBUTE_NUM_REGS, HIP_FUNC_ATTRIBUTE_NUM_REGS)

/* Constants of one vendor: our name, the value, their name. */
#define CUDA_CONSTANTS(X) \
    X(NVIDIA_STUB_LIBRARY, 34, CUDA_ERROR_STUB_LIBRARY) \
    X(NVIDIA_PTX_TOO_NEW, 222, CUDA_ERROR_UNSUPPORTED_PTX_VERSION) \
    X(NVIDIA_STACK_ERROR, 714, CUDA_ERROR_HARDWARE_STACK_ERROR) \
    X(NVIDIA_ILLEGAL_INSTRUCTION, 715, CUDA_ERROR_ILLEGAL_INSTRUCTION) \
    X(NVIDIA_MISALIGNED_ADDRESS, 716, CUDA_ERROR_MISALIGNED_ADDRESS) \
    X(NVIDIA_SYSTEM_NOT_READY, 802, CUDA_ERROR_SYSTEM_NOT_READY) \
    X(NVIDIA_DRIVER_MISMATCH, 803, CUDA_ERROR_SYSTEM_DRIVER_MISMATCH) \
    X(NVIDIA_COMPAT_UNUSABLE, 804, CUDA_ERROR_COMPAT_NOT_SUPPORTED_ON_DEVICE) \
    X(NVIDIA_CAPABILITY_MAJOR, 75, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR) \
    X(NVIDIA_CAPABILITY_MINOR, 76, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR) \
    X(NVIDIA_MAX_DYNAMIC_SHARED, 8, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES)

#define HIP_CONSTANTS(X) \
    X(AMD_INVALID_CONFIGURATION, 9, hipErrorInvalidConfiguration) \
    X(AMD_INVALID_POINTER, 17, hipErrorInvalidDevicePointer) \
    X(AMD_DRIVER_TOO_OLD, 35, hipErrorInsufficientDriver) \
    X(AMD_WALL_CLOCK_RATE, 10017, hipDeviceAttributeWallClockRate) \
    X(AMD_FINE_GRAINED, 1, hipDeviceMallocFinegrained) \
    X(AMD_COPY_ANY_DIRECTION, 4, hipMemcpyDefault)

#define HIP_7_CONSTANTS(X) \
    X(AMD_XCC_COUNT, 10018, hipDeviceAttributeNumberOfXccs)

#define ENUMERATOR(name, value, ...) name = (value),
enum {
    DRIVER_CONSTANTS(ENUMERATOR)
    CUDA_CONSTANTS(ENUMERATOR)
    HIP_CONSTANTS(ENUMERATOR)
    HIP_7_CONSTANTS(ENUMERATOR)
};
#undef ENUMERATOR

/* clang-format on */

#endif
