// PTX's instructions across a warp, and its matrices, with two warps in a wavefront.
// options: -Wno-slower
#include "case.cuh"

#include <cuda_fp16.h>

#define SPECIAL(name)                                                                              \
    do {                                                                                           \
        unsigned value;                                                                            \
        asm("mov.u32 %0, %%" #name ";" : "=r"(value));                                             \
        see(#name, value);                                                                         \
    } while (0)

#define SHUFFLE(mode, operand, bounds)                                                             \
    do {                                                                                           \
        unsigned value;                                                                            \
        asm volatile("{ .reg .pred p; shfl.sync." #mode ".b32 %0|p, %1, %2, %3, -1;"               \
                     "@!p not.b32 %0, %0; }"                                                       \
                     : "=r"(value)                                                                 \
                     : "r"(noise(1)), "r"(operand), "r"(bounds));                                  \
        see(#mode " " #bounds, value);                                                             \
    } while (0)

__global__ void lanes()
{
    SPECIAL(laneid);
    SPECIAL(lanemask_le);
    SPECIAL(lanemask_gt);
    SPECIAL(tid.z);
    SPECIAL(ntid.y);
    SPECIAL(dynamic_smem_size);
    SHUFFLE(up, 3, 0);
    SHUFFLE(up, 2, 0x1800);
    SHUFFLE(down, 5, 0x101f);
    SHUFFLE(down, 1, 20);
    SHUFFLE(bfly, 16, 31);
    SHUFFLE(idx, 2, 0x1c1f);
    SHUFFLE(idx, noise(2), noise(3));

    unsigned word = noise(4) % 5, lanes, sum;
    asm volatile("{ .reg .pred p, q; setp.eq.u32 p, %1, 0; vote.sync.ballot.b32 %0, !p, -1;"
                 "vote.sync.uni.pred q, p, -1; @q mov.u32 %0, 7; }"
                 : "=r"(lanes)
                 : "r"(word));
    see("vote", lanes);
    asm volatile("match.any.sync.b32 %0, %2, -1; redux.sync.add.u32 %1, %3, %0;"
                 : "=r"(lanes), "=r"(sum)
                 : "r"(word), "r"(noise(5)));
    see("match", lanes);
    see("redux", sum);
}

// Small whole numbers, whose products add up exactly.
__device__ unsigned halves(unsigned stream)
{
    const __half2 pair = __floats2half2_rn(noise(stream) % 7 - 3.f, noise(~stream) % 7 - 3.f);
    unsigned word;
    memcpy(&word, &pair, sizeof word);
    return word;
}

#define FOUR(constraint, x) constraint(x[0]), constraint(x[1]), constraint(x[2]), constraint(x[3])

__global__ void matrices()
{
    __shared__ uint4 rows[most_threads];
    const unsigned row = unsigned(__cvta_generic_to_shared(rows + thread_number()));
    unsigned a[4], b[2], packed[2] = {halves(6), halves(7)};
    float c[4] = {1, 2, 3, float(thread_number())};

    rows[thread_number()] = make_uint4(halves(1), halves(2), halves(3), halves(4));
    __syncwarp();
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
                 : FOUR("=r", a)
                 : "r"(row)
                 : "memory");
    asm volatile("ldmatrix.sync.aligned.m8n8.x2.trans.b16 {%0, %1}, [%2];"
                 : "=r"(b[0]), "=r"(b[1])
                 : "l"(rows + thread_number())
                 : "memory");
    for (const auto part : a)
        see("ldmatrix", part);
    for (const auto part : b)
        see("ldmatrix.trans", part);
    asm("movmatrix.sync.aligned.m8n8.trans.b16 %0, %0;" : "+r"(b[1]));
    see("movmatrix", b[1]);

    asm("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0, %1, %2, %3}, {%4, %5, %6, %7},"
        "{%8, %9}, {%0, %1, %2, %3};"
        : FOUR("+f", c)
        : FOUR("r", a), "r"(b[0]), "r"(b[1]));
    asm("mma.sp::ordered_metadata.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0, %1, %2, %3},"
        "{%4, %5}, {%6, %7}, {%0, %1, %2, %3}, %8, 2;"
        : FOUR("+f", c)
        : "r"(a[0]), "r"(a[1]), "r"(b[0]), "r"(b[1]), "r"(noise(8) & 1 ? 0x4d9ec84e : 0xe8c49d48));
    for (const float sum : c)
        see("dense and sparse halves", int(sum));
    asm("mma.sync.aligned.m16n8k8.row.col.f16.f16.f16.f16 {%0, %1}, {%2, %3}, {%4}, {%0, %1};"
        : "+r"(packed[0]), "+r"(packed[1])
        : "r"(a[0]), "r"(a[1]), "r"(b[0]));
    for (const auto part : packed)
        see("sums of halves", part);
    asm("mma.sync.aligned.m8n8k16.row.col.s32.s8.u8.s32 {%0, %1}, {%2}, {%3}, {%0, %1};"
        : "+r"(packed[0]), "+r"(packed[1])
        : "r"(noise(9)), "r"(noise(10)));
    for (const auto part : packed)
        see("bytes", part);
    double sums[2] = {1, 2};
    asm("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0, %1}, {%2}, {%3}, {%0, %1};"
        : "+d"(sums[0]), "+d"(sums[1])
        : "d"(noise(11) / 3.0), "d"(noise(12) / 7.0));
    for (const auto part : sums)
        see("doubles", part);
}

int main()
{
    observe("lanes", lanes);
    observe("matrices", matrices);
}
