// PTX's memory instructions and barriers, between the threads of a block.
#include "case.cuh"

__device__ uint4 table[most_threads];
__device__ unsigned counters[4];
__device__ float total;

__device__ unsigned threads()
{
    return blockDim.x * blockDim.y * blockDim.z;
}

__device__ unsigned shared_address(const void *pointer)
{
    return unsigned(__cvta_generic_to_shared(pointer));
}

__global__ void global_space()
{
    const unsigned own = thread_number(), other = threads() - 1 - own;
    uint4 value;
    if (own == 0)
        asm volatile("st.global.v4.u32 [counters], {0, 0, 0, 0}; st.f32 [%0], 0.0;" ::"l"(&total)
                     : "memory");
    asm volatile("st.global.cg.v4.u32 [%0], {%1, %2, 3, %1};" ::"l"(table + own), "r"(noise(1)),
                 "r"(noise(2))
                 : "memory");
    asm volatile("fence.acq_rel.gpu; bar.sync 1;" ::: "memory");
    asm volatile("ld.volatile.global.v4.u32 {%0, %1, %2, %3}, [%4];"
                 : "=r"(value.x), "=r"(value.y), "=r"(value.z), "=r"(value.w)
                 : "l"(table + other)
                 : "memory");
    see("vector", value);
    asm volatile("{ .reg .b64 policy; createpolicy.fractional.L2::evict_first.b64 policy, 1.0;"
                 "ld.global.L1::no_allocate.L2::cache_hint.L2::%2B.s8 %0, [%1 + -11], policy; }"
                 : "=r"(value.x)
                 : "l"(table + other + 1), "n"(128)
                 : "memory");
    see("signed byte", value.x);

    asm volatile("red.release.gpu.global.add.u32 [%0], %1; red.global.inc.u32 [%0+4], 6;"
                 "atom.max.s32 %1, [%0+8], %1; red.add.f32 [%2], 0.5;"
                 :
                 : "l"(counters), "r"(noise(3)), "l"(&total)
                 : "memory");
    asm volatile("membar.gl; barrier.sync.aligned 0;" ::: "memory");
    asm volatile("ld.acquire.gpu.u32 %0, [%3]; ld.relaxed.sys.v2.u32 {_, %1}, [%3];"
                 "ld.global.cv.u32 %2, [%3+8];"
                 : "=r"(value.x), "=r"(value.y), "=r"(value.z)
                 : "l"(counters)
                 : "memory");
    see("atomics", value);
    see("real atomic", total);
}

__global__ void shared_space()
{
    __shared__ uint4 tile[most_threads];
    const unsigned own = thread_number(), other = threads() - 1 - own;
    unsigned word, count, all;
    table[own] = make_uint4(noise(1), noise(2), noise(3), noise(4));
    __threadfence();
    asm volatile("cp.async.cg.shared.global.L2::128B [%0], [%1], %2, %3;\n"
                 "cp.async.commit_group;\n"
                 "cp.async.wait_group %4;" ::"r"(shared_address(tile + own)),
                 "l"(table + own), "n"(sizeof(uint4)), "r"(own % 5 * 4), "n"(0)
                 : "memory");
    asm volatile("{ .reg .pred p, q; setp.lt.u32 p, %2, 0x60000000;"
                 "bar.red.popc.u32 %0, 0, p; bar.red.or.pred q, 0, !p; selp.u32 %1, 1, 0, q; }"
                 : "=r"(count), "=r"(all)
                 : "r"(noise(5))
                 : "memory");
    see("copied", tile[other]);
    see("reductions", 2 * count + all);
    asm volatile("{ .reg .u64 a; cvta.to.shared.u64 a, %1; ld.shared.u16 %0, [a+%2*2]; }"
                 : "=r"(word)
                 : "l"(tile + other), "n"(3)
                 : "memory");
    see("converted address", word);

    unsigned local[4] = {noise(6), noise(7), noise(8), noise(9)};
    asm volatile("{ .reg .u64 a; cvta.to.local.u64 a, %1; ld.local.u32 %0, [a]; }"
                 : "=r"(word)
                 : "l"(local + own % 4)
                 : "memory");
    see("local address", word);
}

// The halves of the block hand each other a value in each of three phases.
__global__ void phases()
{
    __shared__ unsigned long long barrier;
    __shared__ unsigned mail[3][most_threads];
    const unsigned own = thread_number(), at = shared_address(&barrier);
    if (own == 0)
        asm volatile("mbarrier.init.shared.b64 [%0], %1;" ::"r"(at), "r"(threads()) : "memory");
    __syncthreads();
    for (int phase = 0; phase < 3; phase++) {
        mail[phase][own] = noise(phase);
        // cu2hip: ignore ptx-differs
        asm volatile("{ .reg .b64 token; .reg .pred done; mbarrier.arrive.shared.b64 token, [%0];"
                     "WAIT: mbarrier.test_wait.shared.b64 done, [%0], token; @!done bra WAIT; }"
                     :
                     : "r"(at)
                     : "memory");
        see("mail", mail[phase][threads() - 1 - own]);
    }
}

int main()
{
    observe("global", global_space);
    observe("shared", shared_space);
    observe("mbarrier", phases);
}
