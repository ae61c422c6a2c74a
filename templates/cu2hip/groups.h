// <cooperative_groups.h> on 32-lane warps: the functions that make and divide groups.
#ifndef CU2HIP_GROUPS_H
#define CU2HIP_GROUPS_H
#include "platform.h"
#ifdef __HIP__

#include "groups/tiles.h"

namespace cu2hip
{
namespace groups
{

CU2HIP_GROUP_FUNCTION void check_tile_size(unsigned threads)
{
    if (threads - 1 >= 32 || (threads & (threads - 1)) != 0)
        __builtin_trap();
}

// The members of `parent` whose rank is in this thread's run of `threads`.
CU2HIP_GROUP_FUNCTION cu2hip_groups::coalesced_group
split_lanes(const cu2hip_groups::coalesced_group &parent, unsigned threads)
{
    if (parent.size() <= threads)
        return parent;
    const unsigned lanes = inside::lanes(parent), run = parent.thread_rank() / threads,
                   end = (run + 1) * threads;
    const unsigned from_first = full_mask << lane_with_rank(lanes, run * threads);
    const unsigned beyond_last = end < parent.size() ? full_mask << lane_with_rank(lanes, end) : 0;
    return inside::make(lanes & from_first & ~beyond_last, run,
                        (parent.size() + threads - 1) / threads);
}

// The block's last tile may be short.
CU2HIP_GROUP_FUNCTION cu2hip_groups::coalesced_group split_block(unsigned threads)
{
    const unsigned run = rank_in_block() / threads, rest = block_threads() - run * threads;
    const unsigned lanes = full_mask >> (32 - (rest < threads ? rest : threads))
                                            << (lane_id() & ~(threads - 1));
    return inside::make(lanes, run, (block_threads() + threads - 1) / threads);
}

} // namespace groups
} // namespace cu2hip

namespace cu2hip_groups
{

CU2HIP_GROUP_FUNCTION thread_block this_thread_block()
{
    return {};
}
CU2HIP_GROUP_FUNCTION grid_group this_grid()
{
    return {};
}
CU2HIP_GROUP_FUNCTION thread_block_tile<1> this_thread()
{
    return {0, 1};
}
CU2HIP_GROUP_FUNCTION coalesced_group coalesced_threads()
{
    return cu2hip::groups::inside::make(cu2hip::active_lanes(), 0, 1);
}

template <unsigned most_threads>
CU2HIP_GROUP_FUNCTION thread_block this_thread_block(block_tile_memory<most_threads> &)
{
    return {};
}

template <typename Group> CU2HIP_GROUP_FUNCTION void sync(const Group &group)
{
    group.sync();
}
template <typename Group> CU2HIP_GROUP_FUNCTION auto thread_rank(const Group &group)
{
    return group.thread_rank();
}
template <typename Group> CU2HIP_GROUP_FUNCTION auto group_size(const Group &group)
{
    return group.num_threads();
}

CU2HIP_GROUP_FUNCTION coalesced_group tiled_partition(const coalesced_group &parent,
                                                      unsigned threads)
{
    cu2hip::groups::check_tile_size(threads);
    return cu2hip::groups::split_lanes(parent, threads);
}

CU2HIP_GROUP_FUNCTION thread_group tiled_partition(const thread_group &parent, unsigned threads)
{
    using namespace cu2hip::groups;
    check_tile_size(threads);
    return inside::is_in_warp(parent) ? split_lanes(inside::as_coalesced(parent), threads)
                                      : split_block(threads);
}

template <typename Group>
CU2HIP_GROUP_FUNCTION coalesced_group binary_partition(const Group &parent, bool side)
{
    using cu2hip::groups::inside;
    const unsigned lanes = inside::lanes(parent), ayes = cu2hip::ballot(side) & lanes;
    if (ayes == 0 || ayes == lanes)
        return inside::make(lanes, 0, 1);
    return inside::make(side ? ayes : lanes & ~ayes, side, 2);
}

// A call may name the tile's size.
template <unsigned threads, typename Parent>
CU2HIP_GROUP_FUNCTION coalesced_group
binary_partition(const thread_block_tile<threads, Parent> &parent, bool side)
{
    return binary_partition<thread_block_tile<threads, Parent>>(parent, side);
}

// The groups are ranked by their first lanes.
template <typename Group, typename Label>
CU2HIP_GROUP_FUNCTION coalesced_group labeled_partition(const Group &parent, Label label)
{
    using namespace cu2hip::groups;
    const unsigned lanes = inside::lanes(parent), peers = cu2hip::match_any(lanes, label);
    const unsigned leader = static_cast<unsigned>(__builtin_ctz(peers));
    const unsigned leaders = cu2hip::ballot(leader == cu2hip::lane_id()) & lanes;
    return inside::make(peers, rank_among(leaders, leader), count_lanes(leaders));
}

template <typename Group>
CU2HIP_GROUP_FUNCTION coalesced_group labeled_partition(const Group &parent, bool label)
{
    return binary_partition(parent, label);
}

template <typename Group, typename Function, typename... Arguments>
CU2HIP_GROUP_FUNCTION void invoke_one(const Group &group, Function &&function,
                                      Arguments &&...arguments)
{
    if (group.thread_rank() == 0)
        std::forward<Function>(function)(std::forward<Arguments>(arguments)...);
}

template <typename Group, typename Function, typename... Arguments>
CU2HIP_GROUP_FUNCTION auto invoke_one_broadcast(const Group &group, Function &&function,
                                                Arguments &&...arguments)
{
    std::decay_t<decltype(std::forward<Function>(function)(std::forward<Arguments>(arguments)...))>
        result{};
    if (group.thread_rank() == 0)
        result = std::forward<Function>(function)(std::forward<Arguments>(arguments)...);
    return group.shfl(result, 0);
}

// Before CUDA 12, tiles of more than 32 threads were experimental.
namespace experimental
{

template <unsigned bytes = 8, unsigned most_threads = 1024>
struct block_tile_memory : cu2hip_groups::block_tile_memory<most_threads> {
};

using cu2hip_groups::this_thread_block;
using cu2hip_groups::tiled_partition;

} // namespace experimental
} // namespace cu2hip_groups

#endif // __HIP__
#endif
