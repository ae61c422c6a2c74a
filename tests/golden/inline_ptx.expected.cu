// Inline PTX becomes C++, with the original in a comment.
#include "cu2hip/hip_runtime.h"
#include "cu2hip/ptx.h"
#include "cu2hip/ptx_bits.h"
#include "cu2hip/ptx_carry.h"
#include "cu2hip/ptx_compare.h"
#include "cu2hip/ptx_float.h"
#include "cu2hip/ptx_integer.h"
#include "cu2hip/ptx_memory.h"
#include "cu2hip/ptx_warp.h"
#include "cu2hip/warp.h"
#include "cu2hip/ptx_video.h"

#define CACHE_HINT ".cg"
#define ADD_WITH_CARRY(sum, a, b) \
    /* asm volatile("addc.cc.u32 %0, %1, %2;" : "=r"(sum) : "r"(a), "r"(b)) */ \
    sum = cu2hip::ptx_addc<unsigned, cu2hip::dot_cc>(a, b)
#define UNARY(opcode, to, from) asm(opcode " %0, %1;" : "=r"(to) : "r"(from))

__device__ unsigned field(unsigned word, const uint2 *pair)
{
    unsigned low, high;
    /* __asm__ __volatile__("ld.global" CACHE_HINT ".v2.u32 {%0, %1}, [%2+8];"
                         : "=r"(low), "=r"(high) // both halves
                         : "l"(pair)
                         : "memory") */
    cu2hip::ptx_tie(low, high) = cu2hip::ptx_ld_vector<unsigned, 2, cu2hip::dot_cg>(cu2hip::ptx_global(pair, 8));
    /* asm("bfe.u32 %0, %1, 4, %2;" : "=r"(word) : "r"(__ballot_sync(~0u, word)), "n"(2 * 4)) */
    word = cu2hip::ptx_bfe<unsigned>(cu2hip_ballot_sync(~0u, word), 4, cu2hip::ptx_n(2 * 4));
    /* asm("add.cc.u32 %[sum], %[sum], %2;" : [sum] "=r"(word) : "0"(word), "r"(low)) */
    do {
        cu2hip::ptx_reg32 ptx_0{};
        ptx_0 = word;
        cu2hip::ptx_reg32 ptx_2 = low;
        ptx_0 = cu2hip::ptx_add_cc<unsigned>(ptx_0, ptx_2);
        word = ptx_0;
    } while (0);
    ADD_WITH_CARRY(word, word, high);
    /* UNARY("brev.b32", word, word) */ /* asm("brev.b32" " %0, %1;" : "=r"(word) : "r"(word)) */ word = cu2hip::ptx_brev<unsigned>(word);
    return word;
}

__global__ void clamp_and_count(float *x, unsigned *steps)
{ cu2hip::ptx_pred ptx_first{};
    /* asm("{\n\t"
        ".reg .pred large;\n"
        "AGAIN:\n\t"
        "setp.gt.ftz.f32 large, %0, 0f3F800000;\n\t"
        "@large mul.rz.f32 %0, %0, .5;\n\t"
        "@large add.u32 %1, %1, 1;\n\t"
        "@large bra AGAIN;\n"
        "}"
        : "+f"(x[threadIdx.x]), "+r"(*steps++)) */
    do {
        __label__ ptx_AGAIN;
        cu2hip::ptx_reg32 ptx_0 = x[threadIdx.x];
        auto &ptx_1_place = *steps++;
        cu2hip::ptx_reg32 ptx_1 = *steps++;
        cu2hip::ptx_pred ptx_large{};
        ptx_AGAIN:;
        ptx_large = cu2hip::ptx_setp<float, cu2hip::dot_gt | cu2hip::dot_ftz>(ptx_0, 1.0f);
        if (ptx_large) ptx_0 = cu2hip::ptx_fmul<float, cu2hip::dot_rz>(ptx_0, .5);
        if (ptx_large) ptx_1 = cu2hip::ptx_add<unsigned>(ptx_1, 1);
        if (ptx_large) goto ptx_AGAIN;
        x[threadIdx.x] = ptx_0;
        ptx_1_place = ptx_1;
    } while (0);

    /* asm volatile("{ .reg .pred %first;") */
    (void)0;
    /* asm volatile("setp.eq.u32 %first, %%laneid, 0;") */
    ptx_first = cu2hip::ptx_setp<unsigned, cu2hip::dot_eq>(cu2hip::lane_id(), 0);
    if (*steps == 0)
        /* asm volatile("@%first st.release.gpu.u32 [%0], %1;" ::"l"(steps), "r"(field(1, nullptr))) */
        do {
            cu2hip::ptx_reg64 ptx_0 = steps;
            cu2hip::ptx_reg32 ptx_1 = field(1, nullptr);
            if (ptx_first) cu2hip::ptx_st<unsigned, cu2hip::dot_release | cu2hip::dot_gpu>(cu2hip::ptx_generic(ptx_0), ptx_1);
        } while (0);
    /* asm volatile("}") */
    (void)0;
    asm volatile("" ::: "memory");
}

__device__ unsigned load_flag(const unsigned *flag)
{
    unsigned value;
    /* asm("ld.acquire.gpu.u32 %0, [%1];" : "=r"(value) : _CG_ASM_PTR_CONSTRAINT(flag) : "memory") */
    value = cu2hip::ptx_ld<unsigned, cu2hip::dot_acquire | cu2hip::dot_gpu>(cu2hip::ptx_generic(flag));
    return value;
}

// The header cannot go under a condition whose macro comes only within these braces.
namespace copies {
#ifndef WITHOUT_ASYNC_COPIES
#define HAS_ASYNC_COPIES
#endif
__device__ int lowest_byte(int x)
{
#ifdef HAS_ASYNC_COPIES
    /* asm("vadd.u32.u32.u32 %0, %0.b0, %0.b0;" : "+r"(x)) */
    x = cu2hip::ptx_vadd<unsigned, unsigned, unsigned>({x, "b0"}, {x, "b0"});
#endif
    return x;
}
} // namespace copies
