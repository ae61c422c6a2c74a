// <cooperative_groups/reduce.h> and <cooperative_groups/scan.h>.
//
// Values meet in the order in which CUDA 12 and 13 combine them, and as the same operand, so a sum
// of floats has the same bits as on an NVIDIA GPU.
#ifndef CU2HIP_GROUPS_COLLECTIVES_H
#define CU2HIP_GROUPS_COLLECTIVES_H
#include "../groups.h"
#ifdef __HIP__

#include "../libcu/atomic.h"

namespace cu2hip_groups
{

#define CU2HIP_GROUP_OPERATOR(name, result)                                                        \
    template <typename Value> struct name {                                                        \
        CU2HIP_GROUP_FUNCTION Value operator()(Value left, Value right) const                      \
        {                                                                                          \
            return result;                                                                         \
        }                                                                                          \
    }
// clang-format off
CU2HIP_GROUP_OPERATOR(plus, left + right);
CU2HIP_GROUP_OPERATOR(less, right < left ? right : left);
CU2HIP_GROUP_OPERATOR(greater, left < right ? right : left);
CU2HIP_GROUP_OPERATOR(bit_and, left & right);
CU2HIP_GROUP_OPERATOR(bit_or, left | right);
CU2HIP_GROUP_OPERATOR(bit_xor, left ^ right);
// clang-format on
#undef CU2HIP_GROUP_OPERATOR

} // namespace cu2hip_groups

namespace cu2hip
{
namespace groups
{

using cu2hip_groups::coalesced_group;
using cu2hip_groups::thread_block_tile;

// ---- Within a warp ----

template <unsigned threads, typename Value, typename Combine>
CU2HIP_GROUP_FUNCTION Value butterfly(Value value, Combine &combine)
{
#pragma unroll
    for (int flip = threads / 2; flip > 0; flip /= 2)
        value = combine(value, shuffle_xor(value, flip, threads));
    return value;
}

template <typename Group, typename Value, typename Combine>
CU2HIP_GROUP_FUNCTION Value scan_lanes(const Group &group, Value value, Combine &combine)
{
#pragma unroll
    for (unsigned distance = 1; distance < 32; distance *= 2) {
        if (distance >= group.size())
            break;
        const Value earlier = group.shfl_up(value, distance);
        if (distance <= group.thread_rank())
            value = combine(value, earlier);
    }
    return value;
}

// From an inclusive scan to an exclusive one, whose first value is zero whatever the operator.
template <typename Group, typename Value>
CU2HIP_GROUP_FUNCTION Value shift_up(const Group &group, Value scanned)
{
    const Value earlier = group.shfl_up(scanned, 1);
    return group.thread_rank() == 0 ? Value{} : earlier;
}

// ---- Atomic updates, with an instruction where the operator has one ----

template <typename Atomic, typename Value, typename Combine>
CU2HIP_GROUP_FUNCTION Value fetch_combined(Atomic &target, Value value, const Combine &combine)
{
    Value old = target.load(cuda::memory_order_relaxed);
    while (!target.compare_exchange_weak(old, const_cast<Combine &>(combine)(old, value),
                                         cuda::memory_order_relaxed)) {
    }
    return old;
}

#define CU2HIP_GROUP_FETCH(combine, fetch)                                                         \
    template <typename Atomic, typename Value, libcu::when<std::is_arithmetic<Value>::value> = 0>  \
    CU2HIP_GROUP_FUNCTION Value fetch_combined(Atomic &target, Value value,                        \
                                               const cu2hip_groups::combine<Value> &)              \
    {                                                                                              \
        return target.fetch(value, cuda::memory_order_relaxed);                                    \
    }
CU2HIP_GROUP_FETCH(plus, fetch_add)
CU2HIP_GROUP_FETCH(less, fetch_min)
CU2HIP_GROUP_FETCH(greater, fetch_max)
CU2HIP_GROUP_FETCH(bit_and, fetch_and)
CU2HIP_GROUP_FETCH(bit_or, fetch_or)
CU2HIP_GROUP_FETCH(bit_xor, fetch_xor)
#undef CU2HIP_GROUP_FETCH

// The group's last thread, which holds the total, folds it into `target`. All get the value from
// before.
template <typename Group, typename Atomic, typename Value, typename Combine>
CU2HIP_GROUP_FUNCTION Value claim(const Group &group, Atomic &target, Value total, Combine &combine)
{
    if (group.thread_rank() == group.size() - 1)
        total = fetch_combined(target, total, combine);
    return group.shfl(total, group.size() - 1);
}

// ---- For each kind of group ----

template <typename Group> struct in_warp_collectives {
    template <typename Value, typename Combine>
    CU2HIP_GROUP_FUNCTION static Value reduce(const coalesced_group &group, Value value,
                                              Combine &combine)
    {
        if (group.size() == 32)
            return butterfly<32>(value, combine);
        return group.shfl(scan_lanes(group, value, combine), group.size() - 1);
    }

    template <unsigned threads, typename Value, typename Combine>
    CU2HIP_GROUP_FUNCTION static Value reduce(const lane_tile<threads> &, Value value,
                                              Combine &combine)
    {
        return butterfly<threads>(value, combine);
    }

    template <typename Value, typename Combine>
    CU2HIP_GROUP_FUNCTION static Value scan(const Group &group, bool exclusive, Value value,
                                            Combine &combine)
    {
        const Value scanned = scan_lanes(group, value, combine);
        return exclusive ? shift_up(group, scanned) : scanned;
    }

    template <typename Atomic, typename Value, typename Combine>
    CU2HIP_GROUP_FUNCTION static Value scan_update(const Group &group, bool exclusive,
                                                   Atomic &target, Value value, Combine &combine)
    {
        const Value scanned = scan_lanes(group, value, combine);
        const Value old = claim(group, target, scanned, combine);
        return combine(old, exclusive ? shift_up(group, scanned) : scanned);
    }
};

// Each warp works alone first. Then every warp repeats, on its first lanes, the step between the
// warps.
template <unsigned threads> struct large_tile_collectives {
    using Tile = warps_tile<threads>;
    static constexpr unsigned warps = Tile::warps;

    template <typename Value> struct Scanned {
        Value in_warp;  // inclusive or exclusive, as asked
        Value of_warps; // inclusive, a lane for each warp
    };

    template <typename Value, typename Combine>
    CU2HIP_GROUP_FUNCTION static Value reduce(const Tile &, Value value, Combine &combine)
    {
        return butterfly<warps>(Tile::exchange(butterfly<32>(value, combine), 0, lane_id() % warps),
                                combine);
    }

    template <typename Value, typename Combine>
    CU2HIP_GROUP_FUNCTION static Scanned<Value> scan_both(bool exclusive, Value value,
                                                          Combine &combine)
    {
        const Value in_warp = scan_lanes(thread_block_tile<32>(0, 1), value, combine);
        const Value totals = Tile::exchange(in_warp, 31, lane_id() % warps);
        return {exclusive ? shuffle_up(in_warp, 1) : in_warp,
                scan_lanes(thread_block_tile<warps>(0, 1), totals, combine)};
    }

    template <typename Value, typename Combine>
    CU2HIP_GROUP_FUNCTION static Value scan(const Tile &, bool exclusive, Value value,
                                            Combine &combine)
    {
        const Scanned<Value> scanned = scan_both(exclusive, value, combine);
        const int warp = Tile::thread_rank() / 32;
        const Value before = shuffle(scanned.of_warps, warp - 1, warps);
        if (exclusive && lane_id() == 0)
            return warp == 0 ? Value{} : before;
        return warp == 0 ? scanned.in_warp : combine(scanned.in_warp, before);
    }

    template <typename Atomic, typename Value, typename Combine>
    CU2HIP_GROUP_FUNCTION static Value scan_update(const Tile &, bool exclusive, Atomic &target,
                                                   Value value, Combine &combine)
    {
        const Scanned<Value> scanned = scan_both(exclusive, value, combine);
        const Value old =
            claim(thread_block_tile<threads>(0, 1), target, scanned.of_warps, combine);
        const int warp = Tile::thread_rank() / 32;
        const Value earlier_warps = shuffle(scanned.of_warps, warp - 1, warps);
        const Value before = warp == 0 ? old : combine(earlier_warps, old);
        return exclusive && lane_id() == 0 ? before : combine(scanned.in_warp, before);
    }
};

template <typename Group> struct collectives : in_warp_collectives<Group> {
};

template <unsigned threads, typename Parent>
struct collectives<thread_block_tile<threads, Parent>>
    : std::conditional_t<(threads > 32), large_tile_collectives<threads>,
                         in_warp_collectives<thread_block_tile<threads, Parent>>> {
};

} // namespace groups
} // namespace cu2hip

namespace cu2hip_groups
{

template <typename Group, typename Value, typename Combine>
CU2HIP_GROUP_FUNCTION Value reduce(const Group &group, Value value, Combine &&combine)
{
    return cu2hip::groups::collectives<Group>::reduce(group, value, combine);
}

template <typename Group, typename Atomic, typename Value, typename Combine>
CU2HIP_GROUP_FUNCTION void reduce_update_async(const Group &group, Atomic &&target, Value value,
                                               Combine &&combine)
{
    const Value total = cu2hip_groups::reduce(group, value, combine);
    if (group.thread_rank() == 0)
        cu2hip::groups::fetch_combined(target, total, combine);
}

template <typename Group, typename Atomic, typename Value, typename Combine,
          typename = typename std::decay_t<Atomic>::value_type>
CU2HIP_GROUP_FUNCTION void reduce_store_async(const Group &group, Atomic &&target, Value value,
                                              Combine &&combine)
{
    const Value total = cu2hip_groups::reduce(group, value, combine);
    if (group.thread_rank() == 0)
        target.store(total, cuda::memory_order_relaxed);
}

template <typename Group, typename Value, typename Combine>
CU2HIP_GROUP_FUNCTION void reduce_store_async(const Group &group, Value *target, Value value,
                                              Combine &&combine)
{
    const Value total = cu2hip_groups::reduce(group, value, combine);
    if (group.thread_rank() == 0)
        *target = total;
}

template <typename Group, typename Value, typename Combine = plus<Value>>
CU2HIP_GROUP_FUNCTION Value inclusive_scan(const Group &group, Value value, Combine &&combine = {})
{
    return cu2hip::groups::collectives<Group>::scan(group, false, value, combine);
}

template <typename Group, typename Value, typename Combine = plus<Value>>
CU2HIP_GROUP_FUNCTION Value exclusive_scan(const Group &group, Value value, Combine &&combine = {})
{
    return cu2hip::groups::collectives<Group>::scan(group, true, value, combine);
}

template <typename Group, typename Atomic, typename Value, typename Combine = plus<Value>>
CU2HIP_GROUP_FUNCTION Value inclusive_scan_update(const Group &group, Atomic &&target, Value value,
                                                  Combine &&combine = {})
{
    return cu2hip::groups::collectives<Group>::scan_update(group, false, target, value, combine);
}

template <typename Group, typename Atomic, typename Value, typename Combine = plus<Value>>
CU2HIP_GROUP_FUNCTION Value exclusive_scan_update(const Group &group, Atomic &&target, Value value,
                                                  Combine &&combine = {})
{
    return cu2hip::groups::collectives<Group>::scan_update(group, true, target, value, combine);
}

} // namespace cu2hip_groups

#endif // __HIP__
#endif
