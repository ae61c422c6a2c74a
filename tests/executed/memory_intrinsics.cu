// Cache hints, address spaces and scoped atomics.
#include "case.cuh"

#include <cuda_bf16.h>

template <class Value> __device__ Value cells[4][most_threads];
__device__ int in_global;

template <class Value> __device__ void pass_through_memory(Value value)
{
    const unsigned mine = thread_number(), other = mine ^ 5;
    __stwb(&cells<Value>[0][mine], value);
    __stcg(&cells<Value>[1][mine], value);
    __stcs(&cells<Value>[2][mine], value);
    __stwt(&cells<Value>[3][mine], value);
    __nanosleep(300);
    __syncthreads();
    see("ldca", __ldca(&cells<Value>[0][other]));
    see("ldcg", __ldcg(&cells<Value>[1][other]));
    see("ldcs", __ldcs(&cells<Value>[2][other]));
    see("ldcv", __ldcv(&cells<Value>[3][other]));
    see("ldlu", __ldlu(&cells<Value>[0][other]));
}

__global__ void cache_hints()
{
    pass_through_memory((signed char)noise());
    pass_through_memory(__float2bfloat16(noise()));
    pass_through_memory(__floats2half2_rn(noise() % 100, 3));
    pass_through_memory(make_ushort4(noise(), 1, 2, noise(1)));
    pass_through_memory(make_double2(noise(), noise(1)));
    see("ldg", __ldg(&cells<ushort4>[0][0]));
}

__device__ __noinline__ unsigned spaces_of(const void *pointer)
{
    return __isGlobal(pointer) | __isShared(pointer) << 1 | __isLocal(pointer) << 2;
}

__global__ void address_spaces()
{
    __shared__ unsigned in_shared[most_threads];
    volatile int in_local[4] = {};
    see("global", spaces_of(&in_global));
    see("shared", spaces_of(in_shared));
    see("local", spaces_of((const void *)&in_local[noise() % 4]));

    const unsigned base = __cvta_generic_to_shared(in_shared);
    *(unsigned *)__cvta_shared_to_generic(base + 4 * thread_number()) = noise();
    __syncthreads();
    see("through 32 bits", in_shared[thread_number() ^ 1]);
    see("distance", __cvta_generic_to_shared(in_shared + 7) - base);
    see("round trip", __cvta_global_to_generic(__cvta_generic_to_global(&in_global)) == &in_global);
}

struct Totals {
    int sum, least;
    unsigned up, down, swapped;
    long long bits;
    unsigned short narrow[2];
    __half halves[2];
    __half2 half_pair;
    __nv_bfloat16 bfloats[2];
    __nv_bfloat162 bfloat_pair;
    double wide;
};

__device__ void update(Totals *totals)
{
    atomicSub_block(&totals->sum, noise() % 100);
    atomicMin_block(&totals->least, (int)noise());
    atomicInc_block(&totals->up, 10);
    atomicDec_system(&totals->down, 6);
    atomicCAS_block(&totals->swapped, 0, 7);
    atomicXor(&totals->bits, (long long)noise() << 20);
    atomicCAS(&totals->narrow[1], (unsigned short)0, (unsigned short)9);
    atomicAdd(&totals->halves[noise() % 2], __float2half(1));
    atomicAdd(&totals->half_pair, __floats2half2_rn(1, 2));
    atomicAdd(&totals->bfloats[noise() % 2], __float2bfloat16(1));
    atomicAdd(&totals->bfloat_pair, __floats2bfloat162_rn(1, 2));
    atomicAdd_block(&totals->wide, 0.5);
}

__device__ void see_totals(Totals *totals, const char *label)
{
    if (thread_number() == 0)
        memset(totals, 0, sizeof *totals);
    __syncthreads();
    update(totals);
    __threadfence();
    __syncthreads();
    see(label, *totals);
}

__device__ Totals global_totals;

__global__ void atomics()
{
    __shared__ Totals shared_totals;
    see_totals(&shared_totals, "shared");
    see_totals(&global_totals, "global");
}

__global__ void ordered_atomics()
{
    __shared__ unsigned counter;
    __shared__ float value;
    __nv_atomic_store_n(&counter, 5u, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_BLOCK);
    value = 1;
    __syncthreads();
    __nv_atomic_fetch_add(&counter, 3u, __NV_ATOMIC_ACQ_REL, __NV_THREAD_SCOPE_DEVICE);
    __nv_atomic_add(&value, 0.5f, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_BLOCK);
    __nv_atomic_thread_fence(__NV_ATOMIC_SEQ_CST, __NV_THREAD_SCOPE_BLOCK);
    __syncthreads();
    unsigned expected = 1;
    see("exchanged", __nv_atomic_compare_exchange_n(&counter, &expected, 2u, false,
                                                    __NV_ATOMIC_SEQ_CST, __NV_ATOMIC_RELAXED));
    see("found", expected);
    see("loaded", __nv_atomic_load_n(&counter, __NV_ATOMIC_ACQUIRE, __NV_THREAD_SCOPE_BLOCK));
    see("sum", value);
}

int main()
{
    observe("cache hints", cache_hints, {dim3(96)});
    observe("address spaces", address_spaces, {dim3(96)});
    observe("atomics", atomics, {dim3(96)});
    observe("ordered atomics", ordered_atomics, {dim3(96)});
}
