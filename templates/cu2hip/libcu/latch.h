// <cuda/latch> and <cuda/std/latch>.
#ifndef CU2HIP_LIBCU_LATCH_H
#define CU2HIP_LIBCU_LATCH_H

#include "atomic.h"

namespace cuda
{

template <thread_scope scope> class latch
{
    atomic<ptrdiff_t, scope> pending;

  public:
    CU2HIP_EITHER constexpr latch(ptrdiff_t expected) : pending(expected) {}

    CU2HIP_EITHER static constexpr ptrdiff_t(max)() noexcept
    {
        return PTRDIFF_MAX;
    }

    CU2HIP_EITHER void count_down(ptrdiff_t count = 1)
    {
        pending.fetch_sub(count, memory_order_release);
    }
    CU2HIP_EITHER bool try_wait() const noexcept
    {
        return pending.load(memory_order_acquire) == 0;
    }

    CU2HIP_EITHER void wait() const
    {
        cu2hip::libcu::wait_until([this] { return try_wait(); });
    }

    CU2HIP_EITHER void arrive_and_wait(ptrdiff_t count = 1)
    {
        count_down(count);
        wait();
    }
};

namespace std
{
using latch = cuda::latch<thread_scope_system>;
} // namespace std
} // namespace cuda

#endif
