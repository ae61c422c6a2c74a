// CUB's reductions and scans, with an operator that does not commute and with floats that round.
#include "case.cuh"

#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>
#include <cub/warp/warp_reduce.cuh>
#include <cub/warp/warp_scan.cuh>

// The map x -> scale * x + shift.
struct Line {
    unsigned scale, shift;
};

struct Then {
    __device__ Line operator()(const Line &first, const Line &second) const
    {
        return {first.scale * second.scale, first.shift * second.scale + second.shift};
    }
};

__device__ Line some_line(unsigned stream = 0)
{
    return {noise(stream) | 1, noise(stream + 9)};
}
__device__ float some_float()
{
    return __uint_as_float(0x3f000000 | noise() >> 8);
}

template <int lanes> __global__ void warp_reductions()
{
    using Lines = cub::WarpReduce<Line, lanes>;
    using Floats = cub::WarpReduce<float, lanes>;
    __shared__ typename Lines::TempStorage lines[most_threads / lanes];
    __shared__ typename Floats::TempStorage floats[most_threads / lanes];
    constexpr int stride = 32 % lanes ? 32 : lanes;
    const unsigned warp = thread_number() / stride, lane = thread_number() % stride;
    if (lane >= lanes)
        return;
    const bool is_head = lane == 0 || noise(1) % 5 == 0;
    const Line whole = Lines(lines[warp]).Reduce(some_line(), Then());
    const Line some = Lines(lines[warp]).Reduce(some_line(), Then(), lanes - 3);
    const Line from_head = Lines(lines[warp]).HeadSegmentedReduce(some_line(), is_head, Then());
    const Line to_tail = Lines(lines[warp]).TailSegmentedReduce(some_line(), lane == 2, Then());
    const float sum = Floats(floats[warp]).Sum(some_float());
    if (lane == 0) {
        see("whole", whole);
        see("some", some);
        see("float sum", sum);
    }
    if (is_head)
        see("from head", from_head);
    if (lane == 0 || lane == 3)
        see("to tail", to_tail);
}

template <int lanes> __global__ void warp_scans()
{
    __shared__ typename cub::WarpScan<Line, lanes>::TempStorage lines[most_threads / lanes];
    __shared__ typename cub::WarpScan<float, lanes>::TempStorage floats[most_threads / lanes];
    cub::WarpScan<Line, lanes> scan(lines[thread_number() / lanes]);
    Line result, other;
    scan.InclusiveScan(some_line(), result, Then(), other);
    see("inclusive", result), see("inclusive total", other);
    scan.InclusiveScan(some_line(), result, Line{3, 4}, Then(), other);
    see("seeded inclusive", result), see("seeded inclusive total", other);
    scan.ExclusiveScan(some_line(), result, Line{5, 6}, Then(), other);
    see("exclusive", result), see("exclusive total", other);
    scan.Scan(some_line(), result, other, Line{7, 8}, Then());
    see("both", result), see("both", other);
    see("broadcast", scan.Broadcast(some_line(), 5));
    float sum, total;
    cub::WarpScan<float, lanes>(floats[thread_number() / lanes])
        .ExclusiveSum(some_float(), sum, total);
    see("float sum", sum), see("float sum", total);
}

__global__ void lane_functions()
{
    see("mask", cub::WarpMask<8>(thread_number() % 4));
    see("up", cub::ShuffleUp<16>(some_line(), 3, 2, ~0u));
    see("down", cub::ShuffleDown<32>(some_line(), 5, 27, ~0u));
    see("index", cub::ShuffleIndex<8>(some_line(), 6, ~0u));
    see("match", cub::MatchAny<3>(noise()));
    see("field", cub::BFE(noise(), noise(1) % 32, noise(2) % 33));
    see("lanes", CUB_PTX_WARP_THREADS);
}

// It draws once in each lane 0 that runs it, so it tells how many warps did.
struct Tickets {
    unsigned *next;
    __device__ unsigned operator()(unsigned total)
    {
        return thread_number() % 32 == 0 ? atomicAdd(next, total) : 0;
    }
};

template <int width, int height> __global__ void block_collectives()
{
    using namespace cub;
    using LineScan = BlockScan<Line, width, BLOCK_SCAN_WARP_SCANS, height>;
    using SumScan = BlockScan<unsigned, width, BLOCK_SCAN_RAKING, height>;
    using LineReduce = BlockReduce<Line, width, BLOCK_REDUCE_RAKING, height>;
    __shared__ union {
        typename LineScan::TempStorage lines;
        typename SumScan::TempStorage sums;
        typename LineReduce::TempStorage reduce;
    } storage;
    __shared__ unsigned next;
    next = 100;

    Line lines[3] = {some_line(1), some_line(2), some_line(3)}, line, total;
    LineScan(storage.lines).InclusiveScan(some_line(), line, Then(), total);
    see("inclusive", line), see("inclusive total", total);
    __syncthreads();
    LineScan(storage.lines).ExclusiveScan(lines, lines, Line{3, 4}, Then(), total);
    see("exclusive", lines[0]), see("exclusive", lines[2]), see("exclusive total", total);
    __syncthreads();
    LineScan(storage.lines).InclusiveScan(lines, lines, Line{5, 6}, Then());
    see("seeded inclusive", lines[1]);
    __syncthreads();

    unsigned sums[2] = {noise() % 9, noise(1) % 9}, sum;
    Tickets tickets{&next};
    SumScan(storage.sums).ExclusiveSum(sums, sums, tickets);
    __syncthreads();
    SumScan(storage.sums).InclusiveSum(sums[1], sum, tickets);
    __syncthreads();
    see("callback", sums[0]), see("callback", sum), see("callback", next);

    line = LineReduce(storage.reduce).Reduce(lines, Then());
    __syncthreads();
    total = LineReduce(storage.reduce).Reduce(some_line(), Then(), width * height - 5);
    const float float_sum =
        BlockReduce<float, width, BLOCK_REDUCE_WARP_REDUCTIONS, height>().Sum(some_float());
    if (thread_number() == 0)
        see("reduce", line), see("reduce some", total), see("float sum", float_sum);
}

int main()
{
    observe("reduce 32", warp_reductions<32>);
    observe("reduce 8", warp_reductions<8>);
    observe("reduce 21", warp_reductions<21>);
    observe("scan 32", warp_scans<32>);
    observe("scan 8", warp_scans<8>);
    observe("lanes", lane_functions);
    observe("block 16", block_collectives<16, 1>, {dim3(16)});
    observe("block 75", block_collectives<25, 3>, {dim3(25, 3)});
    observe("block 160", block_collectives<160, 1>, {dim3(160)});
}
