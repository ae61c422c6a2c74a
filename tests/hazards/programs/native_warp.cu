// Code that is written for any width of the warp prints the same on 32 and on 64 lanes.
#include <cstdint>
#include <cstdio>

#define EVERY_LANE 0xffffffff
#define VOTE(vote) __ballot_sync(EVERY_LANE, vote)

constexpr unsigned all_lanes = ~0u;
enum { block = 64, answers = 14 };

struct Peers {
    uint32_t lanes;
    __device__ explicit Peers(unsigned int members) : lanes(members) {}
    __device__ int count() const
    {
        return __popc(lanes);
    }
};

__device__ unsigned lanes_below(int lane)
{
    return (1u << lane) - 1;
}

__device__ int sum_of(unsigned, int value);

__device__ int sum_of(unsigned members, int value)
{
    for (int step = warpSize / 2; step > 0; step /= 2)
        value += __shfl_down_sync(members, value, step);
    return value;
}

__device__ int butterfly_max(int value)
{
    for (int step = 1; step < warpSize; step *= 2)
        value = max(value, __shfl_xor_sync(0xFFFFFFFFu, value, step));
    return value;
}

__device__ int scan(int value, int lane)
{
    for (int step = 1; step < warpSize; step *= 2) {
        const int before = __shfl_up_sync(-1, value, step);
        value += lane >= step ? before : 0;
    }
    return value;
}

// Each answer is summed over the block, in a way that does not depend on where warps end.
__global__ void survey(int *answer, unsigned given)
{
    const int thread = threadIdx.x, lane = thread % warpSize, first = thread - lane;
    const int last_lane = warpSize - 1;
    unsigned wrapped = 0u - thread, thirds = VOTE(thread % 3 == 0), odd = wrapped & 1;
    const auto fifths = __ballot_sync(given, thread % 5 == 0);
    const unsigned peers = __match_any_sync(__activemask(), thread % 4);
    int same;

    const int sum = sum_of(all_lanes, thread), greatest = butterfly_max(thread);
    const int prefix = scan(thread, lane), broadcast = __shfl_sync(all_lanes, thread, last_lane);
    const int reduced = __reduce_add_sync(all_lanes, thread);
    const int of_peers = __reduce_min_sync(peers, thread);
    const int rank = __popc(thirds & lanes_below(lane));
    const bool agree = __match_all_sync(all_lanes, first, &same) == EVERY_LANE && same;
    const bool votes = __any_sync(all_lanes, lane == last_lane) &&
                       !__all_sync(all_lanes, lane < last_lane) && ~VOTE(true) == 0;

    if (lane == 0) {
        atomicAdd(&answer[0], sum);
        atomicAdd(&answer[1], reduced);
        atomicAdd(&answer[2], Peers(thirds).count());
        atomicAdd(&answer[3], __popc(~(unsigned)fifths));
    }
    atomicAdd(&answer[4], greatest == first + last_lane && broadcast == greatest);
    atomicAdd(&answer[5], prefix == (first + thread) * (lane + 1) / 2);
    atomicAdd(&answer[6], rank == (thread + 2) / 3 - (first + 2) / 3);
    atomicAdd(&answer[7], __ffs(peers) - 1 == lane % 4 && of_peers == first + lane % 4);
    atomicAdd(&answer[8], last_lane - __clz(peers) == last_lane - 3 + lane % 4);
    atomicAdd(&answer[9], (__brev(peers) >> (last_lane - lane)) & 1 ? 1 : 0);
    atomicAdd(&answer[10], __fns(peers, 0, lane / 4 + 1) == lane);
    atomicAdd(&answer[11], agree && votes);
    atomicAdd(&answer[12], __shfl_down_sync(all_lanes, thread, 2, 8));
    atomicAdd(&answer[13], odd + (wrapped >> 28));
}

int main()
{
    int *memory, answer[answers];
    cudaMalloc(&memory, sizeof answer);
    cudaMemset(memory, 0, sizeof answer);
    survey<<<1, block>>>(memory, 0xffffffff);
    cudaMemcpy(answer, memory, sizeof answer, cudaMemcpyDeviceToHost);
    for (int index = 0; index < answers; index++)
        printf("answer %d: %d\n", index, answer[index]);
}
