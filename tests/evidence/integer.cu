// Integer, SIMD-in-word and DPX intrinsics.
#include "evidence.h"

#include <cu2hip/dpx.h>
#include <cu2hip/integer.h>

#define SAME(name, parameters, arguments) TWIN("__" #name, exact, parameters, (__##name arguments))
#define OF_ONE(name) ADAPTER(name, "", (u32 a), (a))
#define OF_TWO(name) ADAPTER(name, "", (u32 a, u32 b), (a, b))
#define OF_THREE(name) ADAPTER(name, "", (u32 a, u32 b, u32 c), (a, b, c))

SAME(brev, (u32 a), (a))
SAME(brevll, (u64 a), (a))
SAME(clz, (s32 a), (a))
SAME(clzll, (s64 a), (a))
SAME(hadd, (s32 a, s32 b), (a, b))
SAME(rhadd, (s32 a, s32 b), (a, b))
SAME(uhadd, (u32 a, u32 b), (a, b))
SAME(urhadd, (u32 a, u32 b), (a, b))
SAME(mul24, (s32 a, s32 b), (a, b))
SAME(mulhi, (s32 a, s32 b), (a, b))
SAME(umulhi, (u32 a, u32 b), (a, b))
SAME(mul64hi, (s64 a, s64 b), (a, b))
SAME(umul64hi, (u64 a, u64 b), (a, b))
ADAPTER(sad, "", (s32 a, s32 b, u32 c), (a, b, c))
SAME(usad, (u32 a, u32 b, u32 c), (a, b, c))
SAME(funnelshift_l, (u32 a, u32 b, u32 c), (a, b, c))
SAME(funnelshift_lc, (u32 a, u32 b, u32 c), (a, b, c))
SAME(funnelshift_r, (u32 a, u32 b, u32 c), (a, b, c))
SAME(funnelshift_rc, (u32 a, u32 b, u32 c), (a, b, c))

OF_ONE(popc)
OF_ONE(ffs)
ADAPTER(popcll, "", (u64 a), (a))
ADAPTER(ffsll, "", (u64 a), (a))
OF_TWO(umul24)
OF_THREE(byte_perm)
ADAPTER(fns, "", (u32 mask, u32 base, s32 offset), (mask, base % 32, offset % 35))

#define DOT(name)                                                                                  \
    ADAPTER(name, " signed", (s32 a, s32 b, s32 c), (a, b, c))                                     \
    ADAPTER(name, " unsigned", (u32 a, u32 b, u32 c), (a, b, c))
DOT(dp4a)
DOT(dp2a_lo)
DOT(dp2a_hi)

#define RELATION(name) OF_TWO(vset##name) OF_TWO(vcmp##name)
#define BY_SIGN(sign, count)                                                                       \
    OF_TWO(vadd##sign##s##count)                                                                   \
    OF_TWO(vsub##sign##s##count)                                                                   \
    OF_TWO(vavg##sign##count)                                                                      \
    OF_TWO(vabsdiff##sign##count)                                                                  \
    OF_TWO(vmax##sign##count)                                                                      \
    OF_TWO(vmin##sign##count)                                                                      \
    OF_TWO(vsad##sign##count)                                                                      \
    RELATION(lt##sign##count)                                                                      \
    RELATION(le##sign##count)                                                                      \
    RELATION(gt##sign##count)                                                                      \
    RELATION(ge##sign##count)
#define BY_WIDTH(count)                                                                            \
    BY_SIGN(s, count)                                                                              \
    BY_SIGN(u, count)                                                                              \
    RELATION(eq##count)                                                                            \
    RELATION(ne##count)                                                                            \
    OF_TWO(vadd##count)                                                                            \
    OF_TWO(vsub##count)                                                                            \
    OF_TWO(vhaddu##count)                                                                          \
    OF_ONE(vneg##count)                                                                            \
    OF_ONE(vnegss##count)                                                                          \
    OF_ONE(vabs##count)                                                                            \
    OF_ONE(vabsss##count)
BY_WIDTH(2)
BY_WIDTH(4)

// The result of a call, with the predicates `high` and `low` that it sets above it.
#define WITH_PREDICATES(call)                                                                      \
    ([=] {                                                                                         \
        bool high = false, low = false;                                                            \
        const u32 result = call;                                                                   \
        return result | u64(high) << 33 | u64(low) << 32;                                          \
    }())
#define DPX(which, type, ...)                                                                      \
    OF_THREE(vi##which##3_##type)                                                                  \
    OF_THREE(viadd##which##_##type)                                                                \
    COMPARE("__vib" #which "_" #type, exact, (u32 a, u32 b),                                       \
            WITH_PREDICATES(__vib##which##_##type(a, b, __VA_ARGS__)),                             \
            WITH_PREDICATES(cu2hip_vib##which##_##type(a, b, __VA_ARGS__)))
#define RECTIFIED(which, type)                                                                     \
    OF_TWO(vi##which##_##type##_relu)                                                              \
    OF_THREE(vi##which##3_##type##_relu)                                                           \
    OF_THREE(viadd##which##_##type##_relu)
#define EXTREME(which)                                                                             \
    DPX(which, s32, &low)                                                                          \
    DPX(which, u32, &low)                                                                          \
    DPX(which, s16x2, &high, &low)                                                                 \
    DPX(which, u16x2, &high, &low)                                                                 \
    RECTIFIED(which, s32)                                                                          \
    RECTIFIED(which, s16x2)
EXTREME(max)
EXTREME(min)
