// Votes, match and reduce: in whole warps, in groups, in short warps and beside a warp that
// differs.
#include "case.cuh"

constexpr unsigned every_lane = 0xffffffff;

__device__ __forceinline__ void see_votes(unsigned mask)
{
    const unsigned warp = thread_number() / 32;
    for (int vote : {int(noise() & 4), int(warp % 2), int(thread_number() != 37), -1, 0}) {
        see("ballot", __ballot_sync(mask, vote) & mask);
        see("any", __any_sync(mask, vote));
        see("all", __all_sync(mask, vote));
        see("uni", __uni_sync(mask, vote));
    }
}

__device__ __forceinline__ void see_reductions(unsigned mask)
{
    const unsigned value = noise(2);
    see("add", __reduce_add_sync(mask, value));
    see("add", __reduce_add_sync(mask, (int)value));
    see("min", __reduce_min_sync(mask, value));
    see("min", __reduce_min_sync(mask, (int)value));
    see("max", __reduce_max_sync(mask, value));
    see("max", __reduce_max_sync(mask, (int)value));
    see("and", __reduce_and_sync(mask, ~(1u << value % 32)));
    see("or", __reduce_or_sync(mask, 1u << value % 32));
    see("xor", __reduce_xor_sync(mask, value));
}

template <class Value> __device__ __forceinline__ void see_matches(unsigned mask, Value value)
{
    int same = -1;
    see("match any", __match_any_sync(mask, value));
    see("match all", __match_all_sync(mask, value, &same));
    see("match all", same);
}

__device__ __forceinline__ void see_everything(unsigned mask)
{
    see_votes(mask);
    see_reductions(mask);
    see_matches(mask, noise(3) % 5);
    see_matches(mask, (long long)(thread_number() / 48) << 40);
    see_matches(mask, thread_number() % 3 ? 0.0f : -0.0f);
    see_matches(mask, __longlong_as_double(0x7ff8000000000000));
}

__global__ void whole_warps()
{
    see_everything(every_lane);
}

__global__ void scattered_groups()
{
    see_everything(__match_any_sync(every_lane, noise(4) % 3));
}

__global__ void some_lanes_have_left()
{
    if (noise(5) % 4 != 0)
        see_everything(every_lane);
}

__global__ void short_last_warp()
{
    const unsigned present = __activemask();
    see("active", present);
    see_everything(present);
}

__global__ void warps_that_differ()
{
    const unsigned warp = thread_number() / 32;
    unsigned work = noise() % (2 + 5 * warp), total = 0;
    while (__any_sync(every_lane, work > 0)) {
        total += warp % 2 ? __reduce_max_sync(every_lane, work)
                          : __popc(__ballot_sync(every_lane, work));
        work -= work > 0;
    }
    see("total", total);
    see("warpSize", warpSize + sizeof __ballot_sync(every_lane, 1));
}

__global__ void exchange_through_shared_memory()
{
    __shared__ unsigned cells[most_threads];
    const unsigned mine = thread_number();
    cells[mine] = noise();
    for (unsigned flip = 1; flip < 32; flip += flip + 1) {
        __syncwarp();
        const unsigned theirs = cells[mine ^ flip];
        __syncwarp(every_lane);
        cells[mine] = 3 * cells[mine] + theirs;
    }
    see("cell", cells[mine]);
}

int main()
{
    observe("whole", whole_warps);
    observe("groups", scattered_groups);
    observe("left", some_lanes_have_left);
    observe("short", short_last_warp, {dim3(1), dim3(37), dim3(83)});
    observe("differ", warps_that_differ);
    observe("shared", exchange_through_shared_memory);
}
