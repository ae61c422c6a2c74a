// What the programs that ptx_forms.py writes have in common.
#pragma once

#include "evidence.h"

#include <cu2hip/small_float.h>

#ifdef __NVCC__
#include "ptx_on_nvidia.h"
#else
#include <cu2hip/address_space.h>
#endif

__device__ inline u32 small_u32(u32 seed, int index)
{
    const u64 word = (seed + (u64(index) << 32) + threadIdx.x * 977 + 1) * 0x9e3779b97f4a7c15;
    return u32((word ^ word >> 29) * 0xbf58476d1ce4e5b9 >> 32);
}

// Half of these are so near the ends of the range that a sum saturates.
__device__ inline u32 small_s32(u32 seed, int index)
{
    const u32 word = small_u32(seed, index);
    return word & 1 ? word : 0x7ffff000 + (word >> 19);
}

// Whole numbers from -4 to 4, whose products add up exactly in any order.
__device__ inline float small_f32(u32 seed, int index)
{
    return float(int(small_u32(seed, index) % 9) - 4);
}

__device__ inline double small_f64(u32 seed, int index)
{
    return small_f32(seed, index);
}

// The low bits are to be ignored.
__device__ inline u32 small_tf32(u32 seed, int index)
{
    return cu2hip::from_bits<u32>(small_f32(seed, index) + 4.5f) | small_u32(~seed, index) >> 19;
}

template <class Format, int lanes> __device__ u32 small_lanes(u32 seed, int index)
{
    u32 word = 0;
    for (int lane = 0; lane < lanes; lane++)
        word |= cu2hip::encode<Format>(small_f32(seed, lanes * index + lane)) << 32 / lanes * lane;
    return word;
}

#define small_f16x2 small_lanes<cu2hip::FormatHalf, 2>
#define small_bf16x2 small_lanes<cu2hip::FormatBfloat16, 2>
#define small_e4m3 small_lanes<cu2hip::FormatE4m3, 4>
#define small_e5m2 small_lanes<cu2hip::FormatE5m2, 4>

// The metadata of a sparse matrix: each nibble names two of four places, in order.
__device__ inline u32 small_pairs(u32 seed, int)
{
    u32 word = 0;
    for (int nibble = 0; nibble < 8; nibble++)
        word = word << 4 | (0xedc984 >> small_u32(seed, nibble) % 6 * 4 & 15);
    return word;
}

// The same for tf32, where an element takes both places of one half.
__device__ inline u32 small_singles(u32 seed, int)
{
    return 0x44444444 | (small_u32(seed, 0) & 0x11111111) * 0xa;
}

// Takes -0 for +0, as the sign of a zero sum depends on the order of its terms.
template <class Register, size_t count> __device__ u64 digest_of(const Register (&registers)[count])
{
    u64 digest = 0;
    for (Register value : registers) {
        u64 word = 0;
        value += Register(0);
        memcpy(&word, &value, sizeof value);
        digest = (digest ^ word ^ digest >> 29) * 0x9e3779b97f4a7c15;
    }
    return digest;
}

struct alignas(32) Cell {
    char bytes[32];
};

static __device__ Cell global_cells[evidence::blocks * evidence::threads];

__device__ inline void *own_global()
{
    return &global_cells[blockIdx.x * evidence::threads + threadIdx.x];
}

__device__ inline u32 own_shared()
{
    __shared__ Cell cells[evidence::threads];
    return u32(cu2hip_cvta_generic_to_shared(&cells[threadIdx.x]));
}
