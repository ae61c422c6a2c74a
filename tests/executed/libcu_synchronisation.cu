// libcu++'s atomics, barriers and pipelines.
#include "case.cuh"
#include <cooperative_groups.h>
#include <cuda/atomic>
#include <cuda/barrier>
#include <cuda/pipeline>
#include <cuda/std/atomic>

#pragma nv_diag_suppress static_var_with_dynamic_init

namespace cg = cooperative_groups;
using BlockBarrier = cuda::barrier<cuda::thread_scope_block>;
template <class Value> using BlockAtomic = cuda::atomic<Value, cuda::thread_scope_block>;

struct Pair {
    short low, high;
};

__device__ cuda::atomic<long long, cuda::thread_scope_device> wide{5};
__device__ cuda::std::atomic<unsigned> bits{0};
__device__ cuda::std::atomic_flag flag;
__device__ double real;
__device__ __align__(16) unsigned source[4 * most_threads];

__global__ void atomics()
{
    __shared__ BlockAtomic<unsigned char> narrow;
    __shared__ BlockAtomic<float> lowest;
    __shared__ BlockAtomic<Pair> pair;
    __shared__ BlockAtomic<unsigned *> cursor;
    __shared__ BlockAtomic<int> winners;
    const cuda::atomic_ref<double, cuda::thread_scope_device> total(real);
    if (thread_number() == 0) {
        narrow = 0;
        lowest.store(1e9f);
        pair.store({0, 0}, cuda::memory_order_relaxed);
        cursor = source;
        winners = 0;
        flag.clear();
    }
    __syncthreads();
    narrow += noise() % 7;
    lowest.fetch_min(noise() % 100000 - 7.5f, cuda::memory_order_relaxed);
    wide.fetch_max((int)noise(1), cuda::memory_order_acq_rel);
    cuda::std::atomic_fetch_xor_explicit(&bits, noise(2), cuda::std::memory_order_release);
    total.fetch_sub(noise() % 64 * 0.25);
    cursor++;
    winners += !flag.test_and_set();
    for (Pair old = pair.load();
         !pair.compare_exchange_weak(old, {short(old.low + 1), short(old.high - 2)});) {
    }
    cuda::atomic_thread_fence(cuda::memory_order_seq_cst, cuda::thread_scope_device);
    __syncthreads();
    see("byte", narrow.load());
    see("float minimum", lowest.load(cuda::memory_order_acquire));
    see("signed maximum", (long long)wide);
    see("xor", bits.load());
    see("double sum", total.load());
    see("pointer", cursor.load() - source);
    see("flag", winners.load());
    see("struct", pair.load());
}

__device__ void fill_source()
{
    for (unsigned index = 0; index < 4; index++)
        source[4 * thread_number() + index] = noise(index);
}

struct CountPhases {
    unsigned *phases;
    __device__ void operator()() const noexcept
    {
        ++*phases;
    }
};

__global__ void barriers()
{
    __shared__ BlockBarrier barrier;
    alignas(8) __shared__ char room[sizeof(cuda::barrier<cuda::thread_scope_block, CountPhases>)];
    __shared__ unsigned phases;
    __shared__ __align__(16) unsigned slots[most_threads];
    const auto block = cg::this_thread_block();
    auto *counting = reinterpret_cast<cuda::barrier<cuda::thread_scope_block, CountPhases> *>(room);
    fill_source();
    if (thread_number() == 0) {
        phases = 0;
        init(&barrier, block.size());
        init(counting, block.size(), CountPhases{&phases});
    }
    block.sync();
    cuda::memcpy_async(block, slots, source, cuda::aligned_size_t<16>(4 * block.size()), barrier);
    auto token = barrier.arrive();
    barrier.wait(cuda::std::move(token));
    see("copied", slots[block.size() - 1 - thread_number()]);
    (void)barrier.arrive();
    barrier.wait_parity(true);
    // Each round, the last 64 threads leave: a whole wavefront, which holds up no other thread.
    for (unsigned members = block.size(); members > 0; members -= 64) {
        slots[thread_number()] += members;
        counting->arrive_and_wait();
        see("neighbour", slots[(thread_number() + 33) % members]);
        see("phases", phases);
        if (thread_number() >= members - 64) {
            counting->arrive_and_drop();
            return;
        }
        counting->arrive_and_wait(); // cu2hip: ignore spin-wait
    }
}

__global__ void unified_pipeline()
{
    __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 2> state;
    __shared__ unsigned stages[2][most_threads];
    const auto block = cg::this_thread_block();
    fill_source();
    auto pipeline = cuda::make_pipeline(block, &state);
    for (unsigned used = 0, fetched = 0; used < 4; used++) {
        for (; fetched < 4 && fetched < used + 2; fetched++) {
            pipeline.producer_acquire();
            cuda::memcpy_async(block, stages[fetched % 2], source + fetched * block.size(),
                               4 * block.size(), pipeline);
            pipeline.producer_commit();
        }
        pipeline.consumer_wait();
        see("stage", stages[used % 2][(thread_number() + 41) % block.size()]);
        pipeline.consumer_release();
    }
}

// The producers fill a whole wavefront of any width, so neither side holds up the other.
__global__ void partitioned_pipeline()
{
    __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 2> state;
    __shared__ unsigned stages[2][64];
    const bool produces = thread_number() < 64;
    const auto role = produces ? cuda::pipeline_role::producer : cuda::pipeline_role::consumer;
    fill_source();
    auto pipeline = cuda::make_pipeline(cg::this_thread_block(), &state, role);
    for (unsigned round = 0; round < 5; round++) {
        if (produces) {
            pipeline.producer_acquire();
            cuda::memcpy_async(&stages[round % 2][thread_number()],
                               &source[64 * round + thread_number()], 4, pipeline);
            pipeline.producer_commit();
        } else {
            pipeline.consumer_wait();
            see("stage", stages[round % 2][noise(round) % 64]);
            pipeline.consumer_release();
        }
    }
}

int main()
{
    observe("atomics", atomics);
    observe("barriers", barriers, {dim3(64), dim3(8, 8, 3)});
    observe("unified pipeline", unified_pipeline);
    observe("partitioned pipeline", partitioned_pipeline, {dim3(96), dim3(192)});
}
