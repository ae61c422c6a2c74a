// <cuda/semaphore> and <cuda/std/semaphore>. A lane that acquires waits for the other lanes of its
// wavefront to acquire too, so at most as many lanes of one wavefront may call acquire() as the
// semaphore admits.
#ifndef CU2HIP_LIBCU_SEMAPHORE_H
#define CU2HIP_LIBCU_SEMAPHORE_H

#include "atomic.h"
#include "chrono.h"

namespace cuda
{

template <thread_scope scope, ptrdiff_t most = INT_MAX> class counting_semaphore
{
    atomic<std::conditional_t<(most > INT_MAX), ptrdiff_t, int>, scope> available;

  public:
    CU2HIP_EITHER constexpr counting_semaphore(ptrdiff_t count = 0) : available(count) {}

    CU2HIP_EITHER static constexpr ptrdiff_t(max)() noexcept
    {
        return most;
    }

    CU2HIP_EITHER void release(ptrdiff_t count = 1)
    {
        available.fetch_add(count, memory_order_release);
    }

    CU2HIP_EITHER bool try_acquire() noexcept
    {
        auto count = available.load(memory_order_relaxed);
        while (count > 0)
            if (available.compare_exchange_weak(count, count - 1, memory_order_acquire))
                return true;
        return false;
    }

    CU2HIP_EITHER void acquire()
    {
        cu2hip::libcu::wait_until([this] { return try_acquire(); });
    }

    template <typename Duration> CU2HIP_EITHER bool try_acquire_for(const Duration &limit)
    {
        return cu2hip::libcu::wait_at_most(cu2hip::libcu::in_seconds(limit),
                                           [this] { return try_acquire(); });
    }

    template <typename TimePoint> CU2HIP_EITHER bool try_acquire_until(const TimePoint &deadline)
    {
        return try_acquire_for(cu2hip::libcu::time_until(deadline));
    }
};

template <thread_scope scope> using binary_semaphore = counting_semaphore<scope, 1>;

namespace std
{
template <ptrdiff_t most = INT_MAX>
using counting_semaphore = cuda::counting_semaphore<thread_scope_system, most>;
using binary_semaphore = counting_semaphore<1>;
} // namespace std
} // namespace cuda

#endif
