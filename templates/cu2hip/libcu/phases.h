// The arrive/wait barrier behind cuda::barrier, cuda::pipeline and the __mbarrier functions: one
// 64-bit word.
//
// Arriving never waits, so the lanes of a wavefront that reach a wait together have all arrived
// before any spins.
#ifndef CU2HIP_LIBCU_PHASES_H
#define CU2HIP_LIBCU_PHASES_H

#include "atomic.h"

namespace cu2hip
{
namespace libcu
{

struct no_completion {
    CU2HIP_EITHER void operator()() const noexcept {}
};

// A view of the word, which holds three counts: from the top, the phase, the arrivals that end a
// phase, and the arrivals so far. A token is the word as an arrival found it.
template <cuda::thread_scope scope> class phases
{
    static constexpr int count_bits = 22;
    static constexpr uint64_t one_expected = uint64_t{1} << count_bits;
    static constexpr uint64_t one_phase = one_expected << count_bits;

    cuda::atomic_ref<const uint64_t, scope> word;

    CU2HIP_EITHER static uint32_t arrived(uint64_t state)
    {
        return state % one_expected;
    }
    CU2HIP_EITHER static uint32_t expected(uint64_t state)
    {
        return state % one_phase / one_expected;
    }

    template <typename Completion>
    CU2HIP_EITHER uint64_t change(uint64_t step, Completion &&completion) const
    {
        const uint64_t before = word.fetch_add(step, memory_order::acq_rel);
        const uint32_t count = arrived(before + step), needed = expected(before + step);
        // One instruction of a wavefront may bring more arrivals than a phase takes: those belong
        // to later phases.
        uint32_t ahead = 0;
        if (__builtin_expect(count > needed && needed > 0, false))
            ahead = (count - 1) / needed;
        if (count == (ahead + 1) * needed) {
            completion();
            word.fetch_add(one_phase - needed, memory_order::acq_rel);
        }
        return before + ahead * (one_phase - needed);
    }

  public:
    static constexpr uint32_t most_arrivals = (1 << 20) - 1;

    CU2HIP_EITHER explicit phases(const uint64_t &state) : word(state) {}

    CU2HIP_EITHER static constexpr uint64_t initial(ptrdiff_t arrivals)
    {
        return static_cast<uint64_t>(arrivals) * one_expected;
    }

    CU2HIP_EITHER static uint32_t pending(uint64_t token)
    {
        return expected(token) - arrived(token);
    }

    template <typename Completion = no_completion>
    CU2HIP_EITHER uint64_t arrive(ptrdiff_t count = 1, Completion &&completion = {}) const
    {
        return change(static_cast<uint64_t>(count), completion);
    }

    // To expect one arrival fewer, from this phase on, is to arrive in this one and stay away from
    // the rest.
    template <typename Completion = no_completion>
    CU2HIP_EITHER uint64_t arrive_and_drop(Completion &&completion = {}) const
    {
        return change(-one_expected, completion);
    }

    // The phase is the word's top, so the difference is right when the phase wraps around.
    CU2HIP_EITHER bool has_passed(uint64_t token) const
    {
        return static_cast<int64_t>((word.load(memory_order::acquire) & -one_phase) -
                                    (token & -one_phase)) > 0;
    }

    CU2HIP_EITHER bool has_passed_parity(bool parity) const
    {
        return ((word.load(memory_order::acquire) & one_phase) != 0) != parity;
    }

    CU2HIP_EITHER void wait(uint64_t token) const
    {
        wait_until([&] { return has_passed(token); });
    }

    CU2HIP_EITHER void wait_parity(bool parity) const
    {
        wait_until([&] { return has_passed_parity(parity); });
    }

    CU2HIP_EITHER bool try_wait(uint64_t token, double seconds) const
    {
        return wait_at_most(seconds, [&] { return has_passed(token); });
    }

    CU2HIP_EITHER bool try_wait_parity(bool parity, double seconds) const
    {
        return wait_at_most(seconds, [&] { return has_passed_parity(parity); });
    }
};

} // namespace libcu
} // namespace cu2hip

#endif
