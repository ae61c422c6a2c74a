// The C interfaces to barriers and copies, latches, semaphores and <cuda/warp>. Each kernel asserts
// what CUDA's manuals promise.
#include <cuda/latch>
#include <cuda/semaphore>
#include <cuda/warp>
#include <cuda_awbarrier.h>
#include <cuda_pipeline.h>

#include <cassert>
#include <cstdio>

constexpr unsigned threads = 96, blocks = 2;

__device__ __align__(16) unsigned char source[threads][16];

__global__ void copy_and_meet()
{
    __shared__ __mbarrier_t barrier;
    __shared__ __align__(16) unsigned char staged[threads][16];
    const unsigned own = threadIdx.x, other = (own + 37) % threads;
    for (unsigned byte = 0; byte < 16; byte++)
        source[own][byte] = own + byte + 1;
    if (own == 0)
        __mbarrier_init(&barrier, threads);
    __syncthreads();
    __pipeline_memcpy_async(staged[own], source[own], 16, own % 17);
    __pipeline_arrive_on(&barrier);
    const __mbarrier_token_t token = __mbarrier_arrive(&barrier);
    while (!__mbarrier_test_wait(&barrier, token)) {
    }
    assert(__mbarrier_test_wait_parity(&barrier, false) &&
           !__mbarrier_test_wait_parity(&barrier, true));
    for (unsigned byte = 0; byte < 16; byte++)
        assert(staged[other][byte] == (byte < 16 - other % 17 ? other + byte + 1 : 0));
    __syncthreads();
    __pipeline_memcpy_async(staged[own], source[other], 8);
    __pipeline_commit();
    __pipeline_wait_prior(0);
    assert(staged[own][7] == other + 8 && staged[own][8] == (own % 17 < 8 ? own + 9 : 0));
}

__global__ void shuffle()
{
    const unsigned own = threadIdx.x;
    const auto down = cuda::device::warp_shuffle_down<8>(own * 0.5, 3);
    const auto up = cuda::device::warp_shuffle_up(own, 5);
    const unsigned flipped = cuda::device::warp_shuffle_xor<16>(own, 9);
    const unsigned third =
        cuda::device::warp_shuffle_idx(own, 2, cuda::std::integral_constant<int, 4>());
    assert(down.pred == (own % 8 < 5) && down.data == (own + 3 * down.pred) * 0.5);
    assert(up.pred == (own % 32 >= 5) && up.data == own - 5 * up.pred);
    assert(flipped == (own ^ 9) && third == own / 4 * 4 + 2);
}

__device__ cuda::binary_semaphore<cuda::thread_scope_device> turn(1);
__device__ unsigned turns_taken;

__global__ void take_turns()
{
    if (threadIdx.x == 0) {
        turn.acquire();
        assert(!turn.try_acquire_for(cuda::std::chrono::microseconds(1)));
        turns_taken++;
        turn.release();
    }
}

// How libraries make wide atomics: all lanes stay in the loop until each has had the lock.
__device__ int lock;
__device__ unsigned locked_count;

__global__ void lock_together()
{
    const unsigned present = __activemask();
    bool is_done = false;
    for (unsigned done = 0; done != present; done = __ballot_sync(present, is_done)) {
        if (!is_done && atomicExch(&lock, 1) == 0) {
            __threadfence();
            locked_count++;
            __threadfence();
            atomicExch(&lock, 0);
            is_done = true;
        }
    }
    __syncthreads();
    assert(locked_count == threads);
}

__global__ void pass_latch()
{
    using Latch = cuda::latch<cuda::thread_scope_block>;
    alignas(Latch) __shared__ char room[sizeof(Latch)];
    __shared__ unsigned arrived[threads];
    if (threadIdx.x == 0)
        new (room) Latch(2 * threads);
    __syncthreads();
    Latch &gate = *reinterpret_cast<Latch *>(room);
    gate.count_down();
    assert(!gate.try_wait());
    arrived[threadIdx.x] = threadIdx.x + turns_taken;
    gate.arrive_and_wait();
    assert(arrived[threads - 1 - threadIdx.x] == threads - 1 - threadIdx.x + blocks);
}

int main()
{
    copy_and_meet<<<1, threads>>>();
    shuffle<<<1, threads>>>();
    take_turns<<<blocks, threads>>>();
    lock_together<<<1, threads>>>();
    pass_latch<<<1, threads>>>();
    puts(cudaDeviceSynchronize() == cudaSuccess ? "right" : "WRONG");
}
