// The carry flag lives on through loops, macros and the small functions of big-integer libraries.
#include "case.cuh"

#define ADD_FIRST(sum, a, b) asm volatile("add.cc.u64 %0, %1, %2;" : "=l"(sum) : "l"(a), "l"(b))
#define ADD_LAST(sum, a, b) asm volatile("addc.u64 %0, %1, %2;" : "=l"(sum) : "l"(a), "l"(b))

#define WRAPPER(name, instruction)                                                                 \
    __device__ __forceinline__ unsigned name(unsigned a, unsigned b)                               \
    {                                                                                              \
        unsigned result;                                                                           \
        asm volatile(instruction " %0, %1, %2;" : "=r"(result) : "r"(a), "r"(b));                  \
        return result;                                                                             \
    }
WRAPPER(add_cc, "add.cc.u32")
WRAPPER(addc_cc, "addc.cc.u32")
WRAPPER(addc, "addc.u32")
WRAPPER(sub_cc, "sub.cc.u32")
WRAPPER(subc_cc, "subc.cc.u32")
WRAPPER(subc, "subc.u32")

enum { limbs = 6 };

// Many limbs are all ones or zero, so that carries travel far.
__device__ unsigned limb(unsigned stream)
{
    const unsigned word = noise(stream);
    return word % 4 == 0 ? ~0u : word % 4 == 1 ? 0 : word;
}

__global__ void chains()
{
    unsigned a[limbs], b[limbs], sum[limbs];
    for (int index = 0; index < limbs; index++) {
        a[index] = limb(index);
        b[index] = limb(limbs + index);
    }

    sum[0] = add_cc(a[0], b[0]);
#pragma unroll
    for (int index = 1; index < limbs; index++)
        sum[index] = addc_cc(a[index], b[index]);
    const unsigned carry = addc(0, 0);
    for (const auto part : sum)
        see("sum", part);
    see("carry", carry);

    // The length is known only at run time.
    sum[0] = sub_cc(a[0], b[0]);
#pragma unroll 1
    for (unsigned index = 1; index < limbs - noise(20) % 3; index++)
        sum[index] = subc_cc(a[index], b[index]);
    const unsigned borrow = subc(0, 0), no_borrow = addc(0, 0);
    for (const auto part : sum)
        see("difference", part);
    see("borrow", borrow);
    see("carry of a difference", no_borrow);

    asm volatile("mad.lo.cc.u32 %0, %2, %3, %0; madc.hi.cc.u32 %1, %2, %3, %1;"
                 : "+r"(a[0]), "+r"(a[1])
                 : "r"(b[0]), "r"(b[1]));
    if (b[2] & 16)
        asm volatile("addc.cc.u32 %0, %0, %1;" : "+r"(a[2]) : "r"(b[2]));
    asm volatile("madc.lo.u32 %0, %0, %1, 0;" : "+r"(a[3]) : "r"(b[3]));
    for (const auto part : a)
        see("product", part);

    unsigned long long low = scramble(a[4]), high = scramble(b[4]);
    ADD_FIRST(low, low, high);
    ADD_LAST(high, high, 1ull);
    see("64-bit limbs", low ^ high);
}

int main()
{
    observe("chains", chains);
}
