// cuda_awbarrier.h and cuda_pipeline.h: the C interfaces to barriers and asynchronous copies, and
// the experimental classes on top of them. HIP has none of these names, so they keep their
// spelling.
#ifndef CU2HIP_LIBCU_MBARRIER_H
#define CU2HIP_LIBCU_MBARRIER_H
#ifdef __HIP__

#include "copy.h"
#include "phases.h"

namespace cu2hip
{
namespace libcu
{
using block_phases = phases<cuda::thread_scope_block>;
} // namespace libcu
} // namespace cu2hip

typedef uint64_t __mbarrier_t;
typedef uint64_t __mbarrier_token_t;

CU2HIP_EITHER constexpr uint32_t __mbarrier_maximum_count()
{
    return cu2hip::libcu::block_phases::most_arrivals;
}

__device__ inline void __mbarrier_init(__mbarrier_t *barrier, uint32_t expected)
{
    *barrier = cu2hip::libcu::block_phases::initial(expected);
}

__device__ inline void __mbarrier_inval(__mbarrier_t *) {}

__device__ inline __mbarrier_token_t __mbarrier_arrive(__mbarrier_t *barrier)
{
    return cu2hip::libcu::block_phases(*barrier).arrive();
}

__device__ inline __mbarrier_token_t __mbarrier_arrive_and_drop(__mbarrier_t *barrier)
{
    return cu2hip::libcu::block_phases(*barrier).arrive_and_drop();
}

__device__ inline uint32_t __mbarrier_token_pending_count(__mbarrier_token_t token)
{
    return cu2hip::libcu::block_phases::pending(token);
}

// A caller spins on these. Each try may return early, so it pauses once and the caller's loop does
// the rest.
__device__ inline bool __mbarrier_test_wait(__mbarrier_t *barrier, __mbarrier_token_t token)
{
    return cu2hip::libcu::block_phases(*barrier).try_wait(token, 1e-9);
}

__device__ inline bool __mbarrier_test_wait_parity(__mbarrier_t *barrier, bool parity)
{
    return cu2hip::libcu::block_phases(*barrier).try_wait_parity(parity, 1e-9);
}

__device__ inline bool __mbarrier_try_wait(__mbarrier_t *barrier, __mbarrier_token_t token,
                                           uint32_t nanoseconds)
{
    return cu2hip::libcu::block_phases(*barrier).try_wait(token, nanoseconds * 1e-9);
}

__device__ inline bool __mbarrier_try_wait_parity(__mbarrier_t *barrier, bool parity,
                                                  uint32_t nanoseconds)
{
    return cu2hip::libcu::block_phases(*barrier).try_wait_parity(parity, nanoseconds * 1e-9);
}

// Copies 4, 8 or 16 aligned bytes, of which the last `zeros` are not read but cleared.
__device__ inline void __pipeline_memcpy_async(void *__restrict__ to, const void *__restrict__ from,
                                               size_t bytes, size_t zeros = 0)
{
    using namespace cu2hip::libcu;
    if (zeros != 0) {
        copy_together<char, size_t>(lone_thread{}, to, from, bytes - zeros);
        __builtin_memset(static_cast<char *>(to) + bytes - zeros, 0, zeros);
    } else if (bytes == 16) {
        copy_together<void, cuda::aligned_size_t<16>>(lone_thread{}, to, from, 16);
    } else {
        copy_together<void, cuda::aligned_size_t<4>>(lone_thread{}, to, from, bytes);
    }
}

// Every copy is complete when it returns.
__device__ inline void __pipeline_commit() {}
__device__ inline void __pipeline_wait_prior(size_t) {}
__device__ inline void __pipeline_arrive_on(__mbarrier_t *) {}

namespace nvcuda
{
namespace experimental
{

class awbarrier
{
    __mbarrier_t state;

  public:
    struct arrival_token {
        __mbarrier_token_t state;

        __device__ uint32_t pending_count() const
        {
            return __mbarrier_token_pending_count(state);
        }
    };

    awbarrier() = default;
    awbarrier(const awbarrier &) = delete;
    awbarrier &operator=(const awbarrier &) = delete;

    CU2HIP_EITHER static constexpr uint32_t(max)()
    {
        return __mbarrier_maximum_count();
    }

    __device__ arrival_token arrive()
    {
        return {__mbarrier_arrive(&state)};
    }
    __device__ arrival_token arrive_and_drop()
    {
        return {__mbarrier_arrive_and_drop(&state)};
    }
    __device__ void wait(arrival_token token)
    {
        cu2hip::libcu::block_phases(state).wait(token.state);
    }
    __device__ void arrive_and_wait()
    {
        wait(arrive());
    }
    __device__ bool try_wait(arrival_token token, uint32_t nanoseconds)
    {
        return __mbarrier_try_wait(&state, token.state, nanoseconds);
    }
    __device__ bool try_wait_parity(bool parity, uint32_t nanoseconds)
    {
        return __mbarrier_try_wait_parity(&state, parity, nanoseconds);
    }

    // The limit is a hint, so a cycle may count as a nanosecond.
    __device__ bool timed_wait(arrival_token token, uint32_t cycles)
    {
        return try_wait(token, cycles);
    }
    __device__ bool timed_wait_parity(bool parity, uint32_t cycles)
    {
        return try_wait_parity(parity, cycles);
    }

    __device__ friend void init(awbarrier *barrier, uint32_t expected);
};

__device__ inline void init(awbarrier *barrier, uint32_t expected)
{
    __mbarrier_init(&barrier->state, expected);
}
__device__ inline void inval(awbarrier *) {}

class pipeline
{
    size_t batches = 0;

  public:
    __device__ size_t commit()
    {
        return batches++;
    }
    __device__ void commit_and_wait()
    {
        commit();
    }
    __device__ void wait(size_t) {}
    template <unsigned prior> __device__ void wait_prior() {}
    template <typename Barrier> __device__ void arrive_on(Barrier &) {}
};

template <size_t count, typename Element> __device__ auto segment(Element *start)
{
    return reinterpret_cast<Element(*)[count]>(start);
}

template <typename Element>
__device__ void memcpy_async(Element &to, const Element &from, pipeline &)
{
    to = from;
}

template <typename Element, size_t to_count, size_t from_count>
__device__ void memcpy_async(Element (*to)[to_count], const Element (*from)[from_count], pipeline &)
{
    for (size_t index = 0; index < to_count; index++)
        (*to)[index] = index < from_count ? (*from)[index] : Element();
}

} // namespace experimental
} // namespace nvcuda

#endif // __HIP__
#endif
