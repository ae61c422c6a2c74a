// <cuda/std/chrono>: the host's durations, and a clock that kernels can read.
#ifndef CU2HIP_LIBCU_CHRONO_H
#define CU2HIP_LIBCU_CHRONO_H

#include "base.h"

#ifdef __HIP__
#include "../wall_clock.h"
#endif

#include <chrono>

namespace cuda
{
namespace std
{
namespace chrono
{

using namespace ::std::chrono;

struct system_clock {
    using duration = nanoseconds;
    using rep = duration::rep;
    using period = duration::period;
    using time_point = ::std::chrono::time_point<system_clock>;
    static constexpr bool is_steady = false;

    // In a kernel this counts from the GPU's start.
    CU2HIP_EITHER static time_point now() noexcept
    {
#ifdef __HIP_DEVICE_COMPILE__
        return time_point(duration(cu2hip::wall_nanoseconds()));
#else
        return time_point(::std::chrono::system_clock::now().time_since_epoch());
#endif
    }

    CU2HIP_EITHER static ::time_t to_time_t(const time_point &time) noexcept
    {
        return duration_cast<seconds>(time.time_since_epoch()).count();
    }

    CU2HIP_EITHER static time_point from_time_t(::time_t time) noexcept
    {
        return time_point(seconds(time));
    }
};

using high_resolution_clock = system_clock;

} // namespace chrono
} // namespace std
} // namespace cuda

#endif
