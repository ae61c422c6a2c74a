// Inline PTX becomes C++, with the original in a comment.
#include <cuda_runtime.h>

#define CACHE_HINT ".cg"
#define ADD_WITH_CARRY(sum, a, b) \
    asm volatile("addc.cc.u32 %0, %1, %2;" : "=r"(sum) : "r"(a), "r"(b))
#define UNARY(opcode, to, from) asm(opcode " %0, %1;" : "=r"(to) : "r"(from))

__device__ unsigned field(unsigned word, const uint2 *pair)
{
    unsigned low, high;
    __asm__ __volatile__("ld.global" CACHE_HINT ".v2.u32 {%0, %1}, [%2+8];"
                         : "=r"(low), "=r"(high) // both halves
                         : "l"(pair)
                         : "memory");
    asm("bfe.u32 %0, %1, 4, %2;" : "=r"(word) : "r"(__ballot_sync(~0u, word)), "n"(2 * 4));
    asm("add.cc.u32 %[sum], %[sum], %2;" : [sum] "=r"(word) : "0"(word), "r"(low));
    ADD_WITH_CARRY(word, word, high);
    UNARY("brev.b32", word, word);
    return word;
}

__global__ void clamp_and_count(float *x, unsigned *steps)
{
    asm("{\n\t"
        ".reg .pred large;\n"
        "AGAIN:\n\t"
        "setp.gt.ftz.f32 large, %0, 0f3F800000;\n\t"
        "@large mul.rz.f32 %0, %0, .5;\n\t"
        "@large add.u32 %1, %1, 1;\n\t"
        "@large bra AGAIN;\n"
        "}"
        : "+f"(x[threadIdx.x]), "+r"(*steps++));

    asm volatile("{ .reg .pred %first;");
    asm volatile("setp.eq.u32 %first, %%laneid, 0;");
    if (*steps == 0)
        asm volatile("@%first st.release.gpu.u32 [%0], %1;" ::"l"(steps), "r"(field(1, nullptr)));
    asm volatile("}");
    asm volatile("" ::: "memory");
}

__device__ unsigned load_flag(const unsigned *flag)
{
    unsigned value;
    asm("ld.acquire.gpu.u32 %0, [%1];" : "=r"(value) : _CG_ASM_PTR_CONSTRAINT(flag) : "memory");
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
    asm("vadd.u32.u32.u32 %0, %0.b0, %0.b0;" : "+r"(x));
#endif
    return x;
}
} // namespace copies
