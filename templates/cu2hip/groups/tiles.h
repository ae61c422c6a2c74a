// Tiles: groups whose size is a constant. Up to 32 threads they are lanes of a warp. Larger ones
// are whole wavefronts on every AMD GPU, so they can wait for each other in shared memory without
// hanging.
#ifndef CU2HIP_GROUPS_TILES_H
#define CU2HIP_GROUPS_TILES_H
#ifdef __HIP__

#include "basic.h"

namespace cu2hip
{
namespace groups
{

template <unsigned threads> class lane_tile : public cu2hip_groups::thread_group
{
    CU2HIP_GROUP_FUNCTION static unsigned first_lane()
    {
        return lane_id() & ~(threads - 1);
    }
    CU2HIP_GROUP_FUNCTION static unsigned members()
    {
        return full_mask >> (32 - threads) << first_lane();
    }

  public:
    CU2HIP_GROUP_FUNCTION lane_tile(unsigned rank, unsigned siblings)
        : thread_group(of_lanes, members(), rank, siblings)
    {
    }

    template <typename Parent> CU2HIP_GROUP_FUNCTION static void prepare(const Parent &) {}

    CU2HIP_GROUP_FUNCTION static void sync()
    {
        warp_barrier();
    }
    CU2HIP_GROUP_FUNCTION static unsigned thread_rank()
    {
        return lane_id() % threads;
    }
    CU2HIP_GROUP_FUNCTION unsigned meta_group_rank() const
    {
        return sibling_rank;
    }
    CU2HIP_GROUP_FUNCTION unsigned meta_group_size() const
    {
        return sibling_count;
    }

    template <typename Value>
    CU2HIP_GROUP_FUNCTION Value shfl(CU2HIP_MAYBE_UNSET Value value, int rank) const
    {
        return shuffle(value, rank, threads);
    }

    template <typename Value>
    CU2HIP_GROUP_FUNCTION Value shfl_up(CU2HIP_MAYBE_UNSET Value value, unsigned distance) const
    {
        return shuffle_up(value, distance, threads);
    }

    template <typename Value>
    CU2HIP_GROUP_FUNCTION Value shfl_down(CU2HIP_MAYBE_UNSET Value value, unsigned distance) const
    {
        return shuffle_down(value, distance, threads);
    }

    template <typename Value>
    CU2HIP_GROUP_FUNCTION Value shfl_xor(CU2HIP_MAYBE_UNSET Value value, unsigned flip) const
    {
        return shuffle_xor(value, static_cast<int>(flip), threads);
    }

    CU2HIP_GROUP_FUNCTION int any(int vote) const
    {
        return ballot(vote) != 0;
    }
    CU2HIP_GROUP_FUNCTION int all(int vote) const
    {
        return cu2hip_ballot_sync(members(), vote) == members();
    }
    CU2HIP_GROUP_FUNCTION unsigned ballot(int vote) const
    {
        return cu2hip_ballot_sync(members(), vote) >> first_lane();
    }

    template <typename Value> CU2HIP_GROUP_FUNCTION unsigned match_any(Value value) const
    {
        return cu2hip::match_any(members(), value) >> first_lane();
    }

    template <typename Value>
    CU2HIP_GROUP_FUNCTION unsigned match_all(Value value, int &all_same) const
    {
        const unsigned matched = cu2hip::match_all(members(), value);
        all_same = matched != 0;
        return matched >> first_lane();
    }
};

// Only a kernel that has such a tile gets this memory.
struct tile_memory {
    // The tiles of a block of 1024, in the order of a binary heap: the whole, its halves, and so on
    // down to 64.
    unsigned arrivals[32];
    unsigned long long posted_by_warp[32];

    CU2HIP_GROUP_FUNCTION static tile_memory &get()
    {
        __shared__ tile_memory memory;
        return memory;
    }
};

template <unsigned threads> class warps_tile
{
    unsigned sibling_rank, sibling_count;

    CU2HIP_GROUP_FUNCTION static unsigned *arrivals()
    {
        return &tile_memory::get().arrivals[(1024 + rank_in_block()) / threads];
    }

  public:
    static constexpr unsigned warps = threads / 32;

    CU2HIP_GROUP_FUNCTION warps_tile(unsigned rank, unsigned siblings)
        : sibling_rank(rank), sibling_count(siblings)
    {
    }

    // The first wait is for threads that still use an earlier tile of this size.
    template <typename Parent> CU2HIP_GROUP_FUNCTION static void prepare(const Parent &parent)
    {
        parent.sync();
        if (thread_rank() == 0)
            *arrivals() = 0;
        parent.sync();
    }

    // The count only grows, and each multiple of the tile's size ends a round.
    CU2HIP_GROUP_FUNCTION static void sync()
    {
        const unsigned last =
            __scoped_atomic_fetch_add(arrivals(), 1u, __ATOMIC_RELEASE, __MEMORY_SCOPE_WRKGRP) |
            (threads - 1);
        libcu::wait_until([last] {
            return static_cast<int>(
                       __scoped_atomic_load_n(arrivals(), __ATOMIC_ACQUIRE, __MEMORY_SCOPE_WRKGRP) -
                       last) > 0;
        });
    }

    CU2HIP_GROUP_FUNCTION static unsigned thread_rank()
    {
        return rank_in_block() % threads;
    }
    CU2HIP_GROUP_FUNCTION unsigned meta_group_rank() const
    {
        return sibling_rank;
    }
    CU2HIP_GROUP_FUNCTION unsigned meta_group_size() const
    {
        return sibling_count;
    }

    // Each warp posts the value of its lane `poster`; each thread gets what the tile's warp
    // `source` posted.
    template <typename Value>
    CU2HIP_GROUP_FUNCTION static Value exchange(CU2HIP_MAYBE_UNSET Value value, unsigned poster,
                                                unsigned source)
    {
        static_assert(sizeof(Value) <= 8,
                      "tiles of more than 32 threads exchange at most 8 bytes, as in CUDA");
        unsigned long long *posted =
            &tile_memory::get().posted_by_warp[rank_in_block() / threads * warps];
        if (lane_id() == poster)
            __builtin_memcpy(&posted[thread_rank() / 32], &value, sizeof value);
        sync();
        __builtin_memcpy(static_cast<void *>(&value), &posted[source], sizeof value);
        sync();
        return value;
    }

    template <typename Value>
    CU2HIP_GROUP_FUNCTION Value shfl(CU2HIP_MAYBE_UNSET Value value, unsigned rank) const
    {
        return exchange(value, rank % 32, rank / 32 % warps);
    }

    CU2HIP_GROUP_FUNCTION int any(int vote) const
    {
        return cu2hip_any(exchange(cu2hip_any(vote), 0, lane_id() % warps));
    }
    CU2HIP_GROUP_FUNCTION int all(int vote) const
    {
        return !any(!vote);
    }
};

template <unsigned threads>
using tile_base = std::conditional_t<(threads > 32), warps_tile<threads>, lane_tile<threads>>;

} // namespace groups
} // namespace cu2hip

namespace cu2hip_groups
{

// `Parent` only tells types apart, as it does in CUDA.
template <unsigned threads, typename Parent = void>
class thread_block_tile : public cu2hip::groups::tile_base<threads>
{
    static_assert(threads >= 1 && threads <= 1024 && (threads & (threads - 1)) == 0,
                  "a tile's size is a power of two, up to 1024");
    using Base = cu2hip::groups::tile_base<threads>;

  public:
    static constexpr cuda::thread_scope thread_scope = cuda::thread_scope_block;

    CU2HIP_GROUP_FUNCTION thread_block_tile(unsigned rank, unsigned siblings) : Base(rank, siblings)
    {
    }

    template <typename Other>
    CU2HIP_GROUP_FUNCTION thread_block_tile(const thread_block_tile<threads, Other> &other)
        : Base(other)
    {
    }

    CU2HIP_GROUP_FUNCTION static constexpr unsigned size()
    {
        return threads;
    }
    CU2HIP_GROUP_FUNCTION static constexpr unsigned num_threads()
    {
        return threads;
    }
};

template <unsigned threads, typename Parent>
CU2HIP_GROUP_FUNCTION thread_block_tile<threads, Parent> tiled_partition(const Parent &parent)
{
    thread_block_tile<threads, Parent>::prepare(parent);
    return {Parent::thread_rank() / threads, (Parent::size() + threads - 1) / threads};
}

// CUDA asks for this memory on GPUs before sm_80. Our tiles bring their own.
template <unsigned most_threads = 1024> struct block_tile_memory {
};

} // namespace cu2hip_groups

#endif // __HIP__
#endif
