// Thread scopes and memory orders, and the waiting that libcu++'s synchronisation objects share.
#ifndef CU2HIP_LIBCU_SCOPE_H
#define CU2HIP_LIBCU_SCOPE_H

#include "base.h"

#include <sched.h>

namespace cuda
{

enum thread_scope {
    thread_scope_system = 0,
    thread_scope_device = 1,
    thread_scope_block = 2,
    thread_scope_thread = 10
};

namespace std
{

// Has the enumerators of C++11 and of C++20.
enum class memory_order {
    relaxed = __ATOMIC_RELAXED,
    consume = __ATOMIC_CONSUME,
    acquire = __ATOMIC_ACQUIRE,
    release = __ATOMIC_RELEASE,
    acq_rel = __ATOMIC_ACQ_REL,
    seq_cst = __ATOMIC_SEQ_CST,
    memory_order_relaxed = relaxed,
    memory_order_consume = consume,
    memory_order_acquire = acquire,
    memory_order_release = release,
    memory_order_acq_rel = acq_rel,
    memory_order_seq_cst = seq_cst,
};

constexpr memory_order memory_order_relaxed = memory_order::relaxed;
constexpr memory_order memory_order_consume = memory_order::consume;
constexpr memory_order memory_order_acquire = memory_order::acquire;
constexpr memory_order memory_order_release = memory_order::release;
constexpr memory_order memory_order_acq_rel = memory_order::acq_rel;
constexpr memory_order memory_order_seq_cst = memory_order::seq_cst;

} // namespace std

using std::memory_order;
using std::memory_order_acq_rel;
using std::memory_order_acquire;
using std::memory_order_consume;
using std::memory_order_relaxed;
using std::memory_order_release;
using std::memory_order_seq_cst;

} // namespace cuda

namespace cu2hip
{
namespace libcu
{

// Lets other wavefronts, or other threads of the host, run.
CU2HIP_EITHER inline void give_way()
{
#ifdef __HIP_DEVICE_COMPILE__
    __builtin_amdgcn_s_sleep(1);
#else
    sched_yield();
#endif
}

// Lanes that took different branches before a wait must meet here. Otherwise the compiler may put
// the lane that ends the wait behind the loop in which its neighbours spin.
CU2HIP_EITHER inline void reconverge()
{
#ifdef __HIP_DEVICE_COMPILE__
    __builtin_amdgcn_wave_barrier();
#endif
}

template <typename Done> CU2HIP_EITHER void wait_until(Done done)
{
    reconverge();
    while (!done())
        give_way();
}

// Gives up after at least `seconds`. It counts pauses, as a kernel cannot learn the rate of its
// clock.
template <typename Done> CU2HIP_EITHER bool wait_at_most(double seconds, Done done)
{
    constexpr double shortest_pause = 10e-9;
    reconverge();
    for (; seconds > 0; seconds -= shortest_pause) {
        if (done())
            return true;
        give_way();
    }
    return done();
}

template <typename Duration> CU2HIP_EITHER constexpr double in_seconds(const Duration &duration)
{
    return static_cast<double>(duration.count()) * Duration::period::num / Duration::period::den;
}

template <typename TimePoint> CU2HIP_EITHER auto time_until(const TimePoint &deadline)
{
    return deadline - TimePoint::clock::now();
}

} // namespace libcu
} // namespace cu2hip

#endif
