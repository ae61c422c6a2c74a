// PTX's comparisons, of integers and of every floating type.
#ifndef CU2HIP_PTX_COMPARE_H
#define CU2HIP_PTX_COMPARE_H

#include "ptx.h"

#ifdef CU2HIP_PTX
#include "ptx_real.h"

extern "C++" {
namespace cu2hip
{

constexpr PtxFlags dot_equ = dot_eq | dot_nan;
constexpr PtxFlags dot_neu = dot_ne | dot_nan;
constexpr PtxFlags dot_ltu = dot_lt | dot_nan;
constexpr PtxFlags dot_leu = dot_le | dot_nan;
constexpr PtxFlags dot_gtu = dot_gt | dot_nan;
constexpr PtxFlags dot_geu = dot_ge | dot_nan;
constexpr PtxFlags dot_num = dot_ne | dot_eq;

template <PtxFlags flags, class Type>
CU2HIP_PTX bool ptx_compared(PtxBits<Type> a, PtxBits<Type> b, int lane)
{
    // With a half as the destination, .ftz may come with integer sources.
    constexpr PtxFlags flush = PtxCodecOf<Type>::fraction_bits ? flags : 0;
    return ptx_holds<flags>(ptx_number<flush>(a, lane), ptx_number<flush>(b, lane));
}

template <class Type, PtxFlags flags>
CU2HIP_PTX ptx_pred ptx_setp(PtxBits<Type> a, PtxBits<Type> b, ptx_pred other = false)
{
    return ptx_combined<flags, int>(ptx_compared<flags>(a, b, 0), other.value);
}

// The second predicate is the upper lane's where there are two lanes, and else the opposite.
template <class Type, PtxFlags flags>
CU2HIP_PTX PtxPair<bool> ptx_setp_pair(PtxBits<Type> a, PtxBits<Type> b, ptx_pred other = false)
{
    constexpr int last = PtxLayout<Type>::lanes - 1;
    const bool second = ptx_compared<flags>(a, b, last) == (last > 0);
    return {ptx_setp<Type, flags>(a, b, other), ptx_combined<flags, int>(second, other.value)};
}

// The bits of 1.0 in a floating type, and all ones in an integer.
template <class Type> CU2HIP_PTX unsigned ptx_truth()
{
    constexpr int fraction = PtxCodecOf<Type>::fraction_bits;
    return fraction ? ~0u >> (34 - PtxLayout<Type>::width) >> fraction << fraction : ~0u;
}

template <class To, class Type, PtxFlags flags>
CU2HIP_PTX PtxBits<To> ptx_set(PtxBits<Type> a, PtxBits<Type> b, ptx_pred other = false)
{
    return ptx_each_lane<PtxPacked<void, PtxWord<To>, PtxLayout<Type>::lanes>>([=](int lane) {
        const bool holds = ptx_combined<flags, int>(ptx_compared<flags>(a, b, lane), other.value);
        return holds ? ptx_truth<To>() : 0;
    });
}

template <class Type, class Sign, PtxFlags flags = 0>
CU2HIP_PTX PtxBits<Type> ptx_slct(PtxBits<Type> a, PtxBits<Type> b, PtxBits<Sign> sign)
{
    return ptx_selp<Type>(a, b, ptx_number<flags>(sign) >= 0);
}

} // namespace cu2hip
} // extern "C++"
#endif
#endif
