// The groups whose threads are known at run time: blocks, grids and sets of lanes of one 32-lane
// warp.
#ifndef CU2HIP_GROUPS_BASIC_H
#define CU2HIP_GROUPS_BASIC_H
#ifdef __HIP__

#include "../libcu/scope.h"
#include "../warp.h"

#define CU2HIP_GROUP_FUNCTION __device__ inline __attribute__((always_inline))

namespace cu2hip
{
namespace groups
{

CU2HIP_GROUP_FUNCTION unsigned block_threads()
{
    return blockDim.x * blockDim.y * blockDim.z;
}

CU2HIP_GROUP_FUNCTION unsigned rank_in_block()
{
    return threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z);
}

CU2HIP_GROUP_FUNCTION unsigned long long grid_blocks()
{
    return static_cast<unsigned long long>(gridDim.x) * gridDim.y * gridDim.z;
}

CU2HIP_GROUP_FUNCTION unsigned long long block_in_grid()
{
    return blockIdx.x +
           gridDim.x * (blockIdx.y + static_cast<unsigned long long>(gridDim.y) * blockIdx.z);
}

CU2HIP_GROUP_FUNCTION unsigned count_lanes(unsigned lanes)
{
    return static_cast<unsigned>(__builtin_popcount(lanes));
}

// How many of `lanes` come before `lane`.
CU2HIP_GROUP_FUNCTION unsigned rank_among(unsigned lanes, unsigned lane)
{
    return count_lanes(lanes & ((1u << lane) - 1));
}

// The lane of `lanes` that has `rank`, found by halving.
CU2HIP_GROUP_FUNCTION unsigned lane_with_rank(unsigned lanes, unsigned rank)
{
    unsigned lane = 0;
#pragma unroll
    for (unsigned step = 16; step > 0; step /= 2)
        lane += rank_among(lanes, lane + step) <= rank ? step : 0;
    return lane;
}

// Turns a mask with a bit for each lane into one with a bit for each member of `lanes`.
CU2HIP_GROUP_FUNCTION unsigned by_rank(unsigned lanes, unsigned mask)
{
    if (lanes == full_mask)
        return mask;
    unsigned packed = 0;
    for (unsigned rest = mask & lanes; rest != 0; rest &= rest - 1)
        packed |= 1u << rank_among(lanes, static_cast<unsigned>(__builtin_ctz(rest)));
    return packed;
}

// Lets the functions that make and take groups see the lanes, which CUDA's interface keeps private.
struct inside;

} // namespace groups
} // namespace cu2hip

namespace cu2hip_groups
{

// Any group, by value. What it is decides at run time, unless the optimiser has seen it made.
class thread_group
{
  public:
    static constexpr cuda::thread_scope thread_scope = cuda::thread_scope_device;

    CU2HIP_GROUP_FUNCTION unsigned get_type() const
    {
        return kind;
    }
    CU2HIP_GROUP_FUNCTION unsigned long long size() const
    {
        return num_threads();
    }

    CU2HIP_GROUP_FUNCTION unsigned long long num_threads() const
    {
        using namespace cu2hip::groups;
        if (kind == of_lanes)
            return count_lanes(lanes);
        return kind == of_block ? block_threads() : block_threads() * grid_blocks();
    }

    CU2HIP_GROUP_FUNCTION unsigned long long thread_rank() const
    {
        using namespace cu2hip::groups;
        if (kind == of_lanes)
            return rank_among(lanes, cu2hip::lane_id());
        return kind == of_block ? rank_in_block()
                                : rank_in_block() + block_threads() * block_in_grid();
    }

    CU2HIP_GROUP_FUNCTION void sync() const
    {
        if (kind == of_lanes)
            cu2hip::warp_barrier();
        else if (kind == of_block)
            __syncthreads();
        else
            sync_grid();
    }

  protected:
    friend cu2hip::groups::inside;

    enum Kind : unsigned { of_lanes = 1, of_grid = 3, of_block = 4 };

    Kind kind;
    // For a group of lanes: which they are, and the group's place among its siblings.
    unsigned lanes, sibling_rank, sibling_count;

    CU2HIP_GROUP_FUNCTION explicit thread_group(Kind what, unsigned members = 0, unsigned rank = 0,
                                                unsigned siblings = 1)
        : kind(what), lanes(members), sibling_rank(rank), sibling_count(siblings)
    {
    }

    // Outside a cooperative launch CUDA aborts the kernel.
    CU2HIP_GROUP_FUNCTION static void sync_grid()
    {
        if (!__ockl_grid_is_valid())
            __builtin_trap();
        __ockl_grid_sync();
    }
};

// A split barrier does all its work in the wait.
class thread_block : public thread_group
{
  public:
    static constexpr cuda::thread_scope thread_scope = cuda::thread_scope_block;
    struct arrival_token {
    };

    CU2HIP_GROUP_FUNCTION thread_block() : thread_group(of_block) {}

    CU2HIP_GROUP_FUNCTION static void sync()
    {
        __syncthreads();
    }
    CU2HIP_GROUP_FUNCTION arrival_token barrier_arrive() const
    {
        return {};
    }
    CU2HIP_GROUP_FUNCTION void barrier_wait(arrival_token &&) const
    {
        sync();
    }

    CU2HIP_GROUP_FUNCTION static unsigned size()
    {
        return num_threads();
    }
    CU2HIP_GROUP_FUNCTION static unsigned num_threads()
    {
        return cu2hip::groups::block_threads();
    }
    CU2HIP_GROUP_FUNCTION static unsigned thread_rank()
    {
        return cu2hip::groups::rank_in_block();
    }
    CU2HIP_GROUP_FUNCTION static dim3 group_index()
    {
        return dim3(blockIdx.x, blockIdx.y, blockIdx.z);
    }
    CU2HIP_GROUP_FUNCTION static dim3 thread_index()
    {
        return dim3(threadIdx.x, threadIdx.y, threadIdx.z);
    }
    CU2HIP_GROUP_FUNCTION static dim3 dim_threads()
    {
        return dim3(blockDim.x, blockDim.y, blockDim.z);
    }
    CU2HIP_GROUP_FUNCTION static dim3 group_dim()
    {
        return dim_threads();
    }
};

class grid_group : public thread_group
{
  public:
    using arrival_token = unsigned;

    CU2HIP_GROUP_FUNCTION grid_group() : thread_group(of_grid) {}

    CU2HIP_GROUP_FUNCTION bool is_valid() const
    {
        return __ockl_grid_is_valid() != 0;
    }
    CU2HIP_GROUP_FUNCTION void sync() const
    {
        sync_grid();
    }
    CU2HIP_GROUP_FUNCTION arrival_token barrier_arrive() const
    {
        return 0;
    }
    CU2HIP_GROUP_FUNCTION void barrier_wait(arrival_token &&) const
    {
        sync();
    }

    CU2HIP_GROUP_FUNCTION static unsigned long long size()
    {
        return num_threads();
    }
    CU2HIP_GROUP_FUNCTION static unsigned long long num_threads()
    {
        return num_blocks() * thread_block::size();
    }
    CU2HIP_GROUP_FUNCTION static unsigned long long num_blocks()
    {
        return cu2hip::groups::grid_blocks();
    }
    CU2HIP_GROUP_FUNCTION static unsigned long long block_rank()
    {
        return cu2hip::groups::block_in_grid();
    }
    CU2HIP_GROUP_FUNCTION static dim3 block_index()
    {
        return thread_block::group_index();
    }
    CU2HIP_GROUP_FUNCTION static dim3 dim_blocks()
    {
        return dim3(gridDim.x, gridDim.y, gridDim.z);
    }
    CU2HIP_GROUP_FUNCTION static dim3 group_dim()
    {
        return dim_blocks();
    }

    CU2HIP_GROUP_FUNCTION static unsigned long long thread_rank()
    {
        return block_rank() * thread_block::size() + thread_block::thread_rank();
    }

    CU2HIP_GROUP_FUNCTION static dim3 dim_threads()
    {
        return dim3(gridDim.x * blockDim.x, gridDim.y * blockDim.y, gridDim.z * blockDim.z);
    }

    CU2HIP_GROUP_FUNCTION static dim3 thread_index()
    {
        return dim3(blockIdx.x * blockDim.x + threadIdx.x, blockIdx.y * blockDim.y + threadIdx.y,
                    blockIdx.z * blockDim.z + threadIdx.z);
    }

    // AMD GPUs launch no clusters, so each block is its own, as in such a launch on an NVIDIA GPU.
    CU2HIP_GROUP_FUNCTION static dim3 dim_clusters()
    {
        return dim_blocks();
    }
    CU2HIP_GROUP_FUNCTION static dim3 cluster_index()
    {
        return block_index();
    }
    CU2HIP_GROUP_FUNCTION static unsigned long long num_clusters()
    {
        return num_blocks();
    }
    CU2HIP_GROUP_FUNCTION static unsigned long long cluster_rank()
    {
        return block_rank();
    }
};

// Any lanes of one warp. Ranks, and the bits of ballots, count the members only.
class coalesced_group : public thread_group
{
  public:
    static constexpr cuda::thread_scope thread_scope = cuda::thread_scope_block;

    CU2HIP_GROUP_FUNCTION void sync() const
    {
        cu2hip::warp_barrier();
    }
    CU2HIP_GROUP_FUNCTION unsigned size() const
    {
        return num_threads();
    }
    CU2HIP_GROUP_FUNCTION unsigned num_threads() const
    {
        return cu2hip::groups::count_lanes(lanes);
    }
    CU2HIP_GROUP_FUNCTION unsigned thread_rank() const
    {
        return cu2hip::groups::rank_among(lanes, cu2hip::lane_id());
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
        return cu2hip::shuffle(value,
                               static_cast<int>(cu2hip::groups::lane_with_rank(lanes, rank & 31)));
    }

    template <typename Value>
    CU2HIP_GROUP_FUNCTION Value shfl_up(CU2HIP_MAYBE_UNSET Value value, unsigned distance) const
    {
        return shfl(value, thread_rank() - (distance <= thread_rank() ? distance : 0));
    }

    template <typename Value>
    CU2HIP_GROUP_FUNCTION Value shfl_down(CU2HIP_MAYBE_UNSET Value value, unsigned distance) const
    {
        return shfl(value, thread_rank() + (distance < size() - thread_rank() ? distance : 0));
    }

    CU2HIP_GROUP_FUNCTION int any(int vote) const
    {
        return cu2hip_any_sync(lanes, vote);
    }
    CU2HIP_GROUP_FUNCTION int all(int vote) const
    {
        return cu2hip_all_sync(lanes, vote);
    }
    CU2HIP_GROUP_FUNCTION unsigned ballot(int vote) const
    {
        return cu2hip::groups::by_rank(lanes, cu2hip::ballot(vote != 0));
    }

    template <typename Value> CU2HIP_GROUP_FUNCTION unsigned match_any(Value value) const
    {
        return cu2hip::groups::by_rank(lanes, cu2hip::match_any(lanes, value));
    }

    template <typename Value>
    CU2HIP_GROUP_FUNCTION unsigned match_all(Value value, int &all_same) const
    {
        const unsigned matched = cu2hip::match_all(lanes, value);
        all_same = matched != 0;
        return cu2hip::groups::by_rank(lanes, matched);
    }

  private:
    friend cu2hip::groups::inside;

    CU2HIP_GROUP_FUNCTION coalesced_group(unsigned members, unsigned rank, unsigned siblings)
        : thread_group(of_lanes, members, rank, siblings)
    {
    }
};

} // namespace cu2hip_groups

namespace cu2hip
{
namespace groups
{

struct inside {
    using thread_group = cu2hip_groups::thread_group;
    using coalesced_group = cu2hip_groups::coalesced_group;

    CU2HIP_GROUP_FUNCTION static bool is_in_warp(const thread_group &group)
    {
        return group.kind == thread_group::of_lanes;
    }
    CU2HIP_GROUP_FUNCTION static unsigned lanes(const thread_group &group)
    {
        return group.lanes;
    }
    CU2HIP_GROUP_FUNCTION static coalesced_group make(unsigned lanes, unsigned rank,
                                                      unsigned siblings)
    {
        return {lanes, rank, siblings};
    }

    CU2HIP_GROUP_FUNCTION static coalesced_group as_coalesced(const thread_group &group)
    {
        return {group.lanes, group.sibling_rank, group.sibling_count};
    }
};

} // namespace groups
} // namespace cu2hip

#endif // __HIP__
#endif
