// <cuda/barrier> and <cuda/std/barrier>, and cuda::memcpy_async.
#ifndef CU2HIP_LIBCU_BARRIER_H
#define CU2HIP_LIBCU_BARRIER_H

#include "chrono.h"
#include "copy.h"
#include "phases.h"

namespace cu2hip
{
namespace libcu
{

// Takes no room when there is no completion function.
template <typename Completion> struct completion_holder {
    Completion completion;

    completion_holder() = default;
    CU2HIP_EITHER constexpr explicit completion_holder(Completion function) : completion(function)
    {
    }
    CU2HIP_EITHER Completion &on_completion()
    {
        return completion;
    }
};

template <> struct completion_holder<no_completion> {
    completion_holder() = default;
    CU2HIP_EITHER constexpr explicit completion_holder(no_completion) {}
    CU2HIP_EITHER no_completion on_completion()
    {
        return {};
    }
};

} // namespace libcu
} // namespace cu2hip

namespace cuda
{

template <thread_scope scope, typename Completion = cu2hip::libcu::no_completion>
class barrier : cu2hip::libcu::completion_holder<Completion>
{
    using Phases = cu2hip::libcu::phases<scope>;

    uint64_t state;

  public:
    using arrival_token = uint64_t;

    barrier() = default;
    CU2HIP_EITHER constexpr barrier(ptrdiff_t expected, Completion completion = {})
        : barrier::completion_holder(completion), state(Phases::initial(expected))
    {
    }
    barrier(const barrier &) = delete;
    barrier &operator=(const barrier &) = delete;

    CU2HIP_EITHER friend void init(barrier *target, ptrdiff_t expected)
    {
        ::new (target) barrier(expected);
    }
    CU2HIP_EITHER friend void init(barrier *target, ptrdiff_t expected, Completion completion)
    {
        ::new (target) barrier(expected, completion);
    }

    CU2HIP_EITHER static constexpr ptrdiff_t(max)() noexcept
    {
        return Phases::most_arrivals;
    }

    CU2HIP_EITHER arrival_token arrive(ptrdiff_t count = 1)
    {
        return Phases(state).arrive(count, this->on_completion());
    }
    CU2HIP_EITHER void arrive_and_drop()
    {
        Phases(state).arrive_and_drop(this->on_completion());
    }
    CU2HIP_EITHER void arrive_and_wait()
    {
        wait(arrive());
    }
    CU2HIP_EITHER void wait(arrival_token &&token) const
    {
        Phases(state).wait(token);
    }
    CU2HIP_EITHER void wait_parity(bool parity) const
    {
        Phases(state).wait_parity(parity);
    }

    template <typename Duration>
    CU2HIP_EITHER bool try_wait_for(arrival_token &&token, const Duration &limit) const
    {
        return Phases(state).try_wait(token, cu2hip::libcu::in_seconds(limit));
    }

    template <typename Duration>
    CU2HIP_EITHER bool try_wait_parity_for(bool parity, const Duration &limit) const
    {
        return Phases(state).try_wait_parity(parity, cu2hip::libcu::in_seconds(limit));
    }

    template <typename TimePoint>
    CU2HIP_EITHER bool try_wait_until(arrival_token &&token, const TimePoint &deadline) const
    {
        return try_wait_for(::std::move(token), cu2hip::libcu::time_until(deadline));
    }

    template <typename TimePoint>
    CU2HIP_EITHER bool try_wait_parity_until(bool parity, const TimePoint &deadline) const
    {
        return try_wait_parity_for(parity, cu2hip::libcu::time_until(deadline));
    }
};

namespace std
{

template <typename Completion = cu2hip::libcu::no_completion>
struct barrier : cuda::barrier<thread_scope_system, Completion> {
    barrier() = default;
    CU2HIP_EITHER constexpr explicit barrier(ptrdiff_t expected, Completion completion = {})
        : cuda::barrier<thread_scope_system, Completion>(expected, completion)
    {
    }
};

} // namespace std

namespace device
{

// The word that the __mbarrier functions take.
CU2HIP_EITHER inline uint64_t *barrier_native_handle(barrier<thread_scope_block> &target)
{
    return reinterpret_cast<uint64_t *>(&target);
}

} // namespace device

enum class async_contract_fulfillment { none, async };

// The last argument is a barrier or a pipeline. The copy is complete before its thread next arrives
// there.
template <typename Group, typename Element, typename Source, typename Size, typename Synchronizer>
CU2HIP_EITHER async_contract_fulfillment memcpy_async(const Group &group, Element *to,
                                                      const Source *from, Size bytes,
                                                      Synchronizer &)
{
    using Common = std::conditional_t<std::is_same_v<Element, Source>, Element, void>;
    cu2hip::libcu::copy_together<Common, Size>(group, to, from, bytes);
    return async_contract_fulfillment::none;
}

template <typename Element, typename Source, typename Size, typename Synchronizer>
CU2HIP_EITHER async_contract_fulfillment memcpy_async(Element *to, const Source *from, Size bytes,
                                                      Synchronizer &synchronizer)
{
    return cuda::memcpy_async(cu2hip::libcu::lone_thread{}, to, from, bytes, synchronizer);
}

} // namespace cuda

#endif
