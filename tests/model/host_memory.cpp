// HIP's host API for memory. The device shares the host's address space.
#include "host.h"

#include <cstdlib>
#include <cstring>

using namespace model;

namespace
{

constexpr size_t alignment = 256;

size_t aligned(size_t size)
{
    return (size + alignment - 1) / alignment * alignment;
}

} // namespace

extern "C" {

void *model_allocate(size_t size)
{
    void *memory = size <= memory_bytes ? std::aligned_alloc(alignment, aligned(size)) : nullptr;
    return memory ? std::memset(memory, fresh_byte, size) : nullptr;
}

void model_free(void *memory)
{
    std::free(memory);
}

hipError_t hipMalloc(void **memory, size_t size)
{
    *memory = model_allocate(size);
    return *memory ? hipSuccess : fail(hipErrorOutOfMemory);
}

hipError_t hipMallocAsync(void **made, size_t size, hipStream_t)
{
    return hipMalloc(made, size);
}
hipError_t hipMallocManaged(void **made, size_t size, unsigned)
{
    return hipMalloc(made, size);
}
hipError_t hipHostMalloc(void **made, size_t size, unsigned)
{
    return hipMalloc(made, size);
}
hipError_t hipHostAlloc(void **made, size_t size, unsigned)
{
    return hipMalloc(made, size);
}

hipError_t hipMallocPitch(void **memory, size_t *pitch, size_t width, size_t height)
{
    *pitch = aligned(width);
    return hipMalloc(memory, *pitch * height);
}

hipError_t hipFree(void *memory)
{
    model_free(memory);
    return hipSuccess;
}

hipError_t hipFreeAsync(void *memory, hipStream_t)
{
    return hipFree(memory);
}
hipError_t hipHostFree(void *memory)
{
    return hipFree(memory);
}
hipError_t hipFreeHost(void *memory)
{
    return hipFree(memory);
}
hipError_t hipHostGetDevicePointer(void **twin, void *host, unsigned)
{
    return give(twin, host);
}

hipError_t hipMemGetInfo(size_t *free, size_t *total)
{
    *free = memory_bytes;
    return give(total, memory_bytes);
}

hipError_t hipMemcpy(void *to, const void *from, size_t size, hipMemcpyKind)
{
    if (size && (!to || !from))
        return fail(hipErrorInvalidValue);
    std::memmove(to, from, size);
    return hipSuccess;
}

hipError_t hipMemcpyAsync(void *to, const void *from, size_t size, hipMemcpyKind kind, hipStream_t)
{
    return hipMemcpy(to, from, size, kind);
}

hipError_t hipMemcpyWithStream(void *to, const void *from, size_t size, hipMemcpyKind kind,
                               hipStream_t)
{
    return hipMemcpy(to, from, size, kind);
}

hipError_t hipMemcpy2D(void *to, size_t to_pitch, const void *from, size_t from_pitch, size_t width,
                       size_t height, hipMemcpyKind)
{
    for (size_t row = 0; row < height; row++)
        std::memmove(static_cast<char *>(to) + row * to_pitch,
                     static_cast<const char *>(from) + row * from_pitch, width);
    return hipSuccess;
}

hipError_t hipMemset(void *memory, int byte, size_t size)
{
    if (size && !memory)
        return fail(hipErrorInvalidValue);
    std::memset(memory, byte, size);
    return hipSuccess;
}

hipError_t hipMemsetAsync(void *memory, int byte, size_t size, hipStream_t)
{
    return hipMemset(memory, byte, size);
}

hipError_t hipGetSymbolAddress(void **address, const void *symbol)
{
    *address = device_twin(symbol);
    return *address ? hipSuccess : fail(hipErrorInvalidSymbol);
}

hipError_t hipMemcpyToSymbol(const void *symbol, const void *from, size_t size, size_t offset,
                             hipMemcpyKind kind)
{
    auto *to = static_cast<char *>(device_twin(symbol));
    return to ? hipMemcpy(to + offset, from, size, kind) : fail(hipErrorInvalidSymbol);
}

hipError_t hipMemcpyFromSymbol(void *to, const void *symbol, size_t size, size_t offset,
                               hipMemcpyKind kind)
{
    const auto *from = static_cast<char *>(device_twin(symbol));
    return from ? hipMemcpy(to, from + offset, size, kind) : fail(hipErrorInvalidSymbol);
}
}
