// What the parts of the model's HIP host API share.
#ifndef MODEL_HOST_H
#define MODEL_HOST_H

#include "machine.h"

#include <hip/hip_runtime_api.h>

namespace model
{

constexpr size_t memory_bytes = size_t{1} << 30;

// Returns the error, and keeps it for hipGetLastError.
hipError_t fail(hipError_t error);

// The device's kernel or variable for which the host has this stand-in, or null.
void *device_twin(const void *stand_in);

template <class Result, class Value> hipError_t give(Result *result, Value value)
{
    if (!result)
        return fail(hipErrorInvalidValue);
    *result = static_cast<Result>(value);
    return hipSuccess;
}

} // namespace model

#endif
