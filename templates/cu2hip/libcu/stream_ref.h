// <cuda/stream_ref>: a stream that someone else owns.
#ifndef CU2HIP_LIBCU_STREAM_REF_H
#define CU2HIP_LIBCU_STREAM_REF_H

#include "../platform.h"
#include "base.h"

#include <hip/hip_runtime_api.h>
#include <stdexcept>

namespace cuda
{

class stream_ref
{
    hipStream_t stream = nullptr;

    static void check(hipError_t status)
    {
        if (status != hipSuccess)
            throw ::std::runtime_error(hipGetErrorString(status));
    }

  public:
    using value_type = hipStream_t;

    stream_ref() = default;
    constexpr stream_ref(hipStream_t handle) noexcept : stream(handle) {}

    constexpr hipStream_t get() const noexcept
    {
        return stream;
    }
    void sync() const
    {
        check(hipStreamSynchronize(stream));
    }
    void wait() const
    {
        sync();
    }

    bool ready() const
    {
        const hipError_t status = hipStreamQuery(stream);
        if (status != hipErrorNotReady)
            check(status);
        return status == hipSuccess;
    }

    int priority() const
    {
        int value = 0;
        check(hipStreamGetPriority(stream, &value));
        return value;
    }

    friend constexpr bool operator==(stream_ref left, stream_ref right) noexcept
    {
        return left.stream == right.stream;
    }
    friend constexpr bool operator!=(stream_ref left, stream_ref right) noexcept
    {
        return left.stream != right.stream;
    }
};

} // namespace cuda

#endif
