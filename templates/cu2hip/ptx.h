// What translated inline PTX rests on: registers, modifiers and moves.
//
// A PTX register holds bits, which each instruction reads as its own type. So instructions take and
// give PtxBits, which converts from and to any scalar by its bits. An instruction is a function
// ptx_NAME<types, modifiers>(sources), and the modifier .rz is the flag dot_rz.
#ifndef CU2HIP_PTX_H
#define CU2HIP_PTX_H

#if !defined(__HIP__) && !defined(__NVCC__)
// A host compiler may read a device function in a shared header, but never calls it.
#define CU2HIP_IF_GPU_COMPILER(...)
#else
#define CU2HIP_IF_GPU_COMPILER(...) __VA_ARGS__

#include "portable.h"

// Modifiers and immediates are constants only once a call is inlined.
#define CU2HIP_PTX __device__ inline __attribute__((always_inline))
#define CU2HIP_PTX_ANYWHERE __host__ CU2HIP_PTX

// Whether macros spell this text. The compiler drops the other arms even without optimising.
#define CU2HIP_PTX_IS(macros, text) (__builtin_strcmp("" macros, text) == 0)

#ifdef __HIP__
// Stands for a statement that cu2hip reported. It stops the build only if its code is ever needed.
#define CU2HIP_UNTRANSLATED_PTX(instruction) cu2hip::ptx_untranslated()
#else
#define CU2HIP_UNTRANSLATED_PTX(instruction) static_assert(false, instruction)
#endif

extern "C++" {
namespace cu2hip
{

#ifdef __HIP__
__device__ __attribute__((error("this PTX has no translation for AMD"))) void ptx_untranslated();
#endif

// ---- Modifiers ----

typedef unsigned long long PtxFlags;

// A modifier that only one family has: such bits mean something else in other families.
constexpr CU2HIP_PTX_ANYWHERE PtxFlags ptx_family_flag(int number)
{
    return 1ull << (32 + number);
}

// A comparison is the set of outcomes for which it holds.
constexpr PtxFlags dot_lt = 1 << 0;
constexpr PtxFlags dot_eq = 1 << 1;
constexpr PtxFlags dot_gt = 1 << 2;
constexpr PtxFlags dot_nan = 1 << 3;
constexpr PtxFlags dot_le = dot_lt | dot_eq;
constexpr PtxFlags dot_ge = dot_gt | dot_eq;
constexpr PtxFlags dot_ne = dot_lt | dot_gt;
// Comparisons without a sign; .lo and .hi also name the halves of a product.
constexpr PtxFlags dot_lo = dot_lt;
constexpr PtxFlags dot_hi = dot_gt;
constexpr PtxFlags dot_ls = dot_le;
constexpr PtxFlags dot_hs = dot_ge;

constexpr PtxFlags dot_and = 1 << 4;
constexpr PtxFlags dot_or = 1 << 5;
constexpr PtxFlags dot_xor = 1 << 6;
constexpr PtxFlags dot_add = 1 << 7;
constexpr PtxFlags dot_min = 1 << 8;
constexpr PtxFlags dot_max = 1 << 9;

constexpr PtxFlags dot_rn = 1 << 10;
constexpr PtxFlags dot_rz = 1 << 11;
constexpr PtxFlags dot_rm = 1 << 12;
constexpr PtxFlags dot_rp = 1 << 13;
constexpr PtxFlags dot_ftz = 1 << 14;
constexpr PtxFlags dot_sat = 1 << 15;
constexpr PtxFlags dot_satfinite = 1 << 16;
constexpr PtxFlags dot_relu = 1 << 17;
constexpr PtxFlags dot_abs = 1 << 18;
constexpr PtxFlags dot_NaN = 1 << 19;
constexpr PtxFlags dot_clamp = 1 << 20;
constexpr PtxFlags dot_wrap = 1 << 21;

constexpr PtxFlags dot_cta = 1 << 22;
constexpr PtxFlags dot_gpu = 1 << 23;
constexpr PtxFlags dot_sys = 1 << 24;
constexpr PtxFlags dot_cluster = dot_gpu;
constexpr PtxFlags dot_gl = dot_gpu;

// ---- Types ----

// PTX's types that C++ lacks: `lanes` Elements, spread evenly over the bits of a Storage.
template <class Element, class Storage, int lanes> struct PtxPacked;

template <class Type> struct PtxLayout {
    typedef Type Element;
    typedef Type Storage;
    static constexpr int lanes = 1;
    static constexpr int width = 8 * sizeof(Type);
};

template <class Part, class Whole, int count> struct PtxLayout<PtxPacked<Part, Whole, count>> {
    typedef Part Element;
    typedef Whole Storage;
    static constexpr int lanes = count;
    static constexpr int width = 8 * sizeof(Whole) / count;
};

// An integer of fewer than 8 bits.
template <int width, bool is_signed> struct PtxNarrow;

typedef PtxNarrow<1, false> ptx_b1;
typedef PtxNarrow<2, false> ptx_u2;
typedef PtxNarrow<2, true> ptx_s2;
typedef PtxNarrow<4, false> ptx_u4;
typedef PtxNarrow<4, true> ptx_s4;
typedef PtxPacked<unsigned short, unsigned, 2> ptx_u16x2;
typedef PtxPacked<short, unsigned, 2> ptx_s16x2;
__extension__ typedef unsigned __int128 ptx_b128;

template <int size> struct PtxUnsigned;
template <> struct PtxUnsigned<1> {
    typedef unsigned char type;
};
template <> struct PtxUnsigned<2> {
    typedef unsigned short type;
};
template <> struct PtxUnsigned<4> {
    typedef unsigned type;
};
template <> struct PtxUnsigned<8> {
    typedef unsigned long long type;
};
template <> struct PtxUnsigned<16> {
    typedef ptx_b128 type;
};

// The unsigned integer of a type's size.
template <class Type>
using PtxWord = typename PtxUnsigned<sizeof(typename PtxLayout<Type>::Storage)>::type;

template <class Type> struct PtxIsSigned {
    static constexpr bool value = false;
};
#define CU2HIP_PTX_SIGNED(Type)                                                                    \
    template <> struct PtxIsSigned<Type> {                                                         \
        static constexpr bool value = true;                                                        \
    };
CU2HIP_PTX_SIGNED(signed char)
CU2HIP_PTX_SIGNED(short)
CU2HIP_PTX_SIGNED(int)
CU2HIP_PTX_SIGNED(long)
CU2HIP_PTX_SIGNED(long long)
#undef CU2HIP_PTX_SIGNED

template <bool condition, class Yes, class No> struct PtxEither {
    typedef Yes type;
};
template <class Yes, class No> struct PtxEither<false, Yes, No> {
    typedef No type;
};

template <bool condition> struct PtxOnlyIf {
};
template <> struct PtxOnlyIf<true> {
    typedef int type;
};

// The low `width` bits, with their sign spread if `is_signed`.
CU2HIP_PTX_ANYWHERE long long ptx_extended(unsigned long long bits, int width, bool is_signed)
{
    const unsigned long long top = bits << (64 - width);
    return is_signed ? static_cast<long long>(top) >> (64 - width)
                     : static_cast<long long>(top >> (64 - width));
}

// ---- Registers ----

// Moves bits between scalars: cut to a narrower one, and extended by its own sign to a wider one.
template <class To, class From> struct PtxCast {
    static CU2HIP_PTX_ANYWHERE To of(From from)
    {
        typedef typename PtxEither<PtxIsSigned<From>::value, From, PtxWord<From>>::type Integer;
        return from_bits<To>(static_cast<PtxWord<To>>(from_bits<Integer>(from)));
    }
};

// A decimal literal is a double, which an instruction on floats rounds.
template <> struct PtxCast<float, double> {
    static CU2HIP_PTX_ANYWHERE float of(double from)
    {
        return static_cast<float>(from);
    }
};

template <> struct PtxCast<unsigned long long, decltype(nullptr)> {
    static CU2HIP_PTX_ANYWHERE unsigned long long of(decltype(nullptr))
    {
        return 0;
    }
};

template <class From> struct PtxCast<bool, From> {
    static CU2HIP_PTX_ANYWHERE bool of(From from)
    {
        return from != From();
    }
};

template <class Type> struct __attribute__((unused)) PtxBits {
    typedef typename PtxLayout<Type>::Storage Storage;
    Storage value;

    PtxBits() = default;

    template <class Scalar, typename PtxOnlyIf<!__is_class(Scalar)>::type = 0>
    CU2HIP_PTX_ANYWHERE PtxBits(Scalar scalar) : value(PtxCast<Storage, Scalar>::of(scalar))
    {
    }

    template <class Other> CU2HIP_PTX_ANYWHERE PtxBits(PtxBits<Other> other) : PtxBits(other.value)
    {
    }

    template <class Scalar, typename PtxOnlyIf<!__is_class(Scalar)>::type = 0>
    CU2HIP_PTX_ANYWHERE operator Scalar() const
    {
        return PtxCast<Scalar, Storage>::of(value);
    }

    CU2HIP_PTX_ANYWHERE PtxWord<Type> bits() const
    {
        return from_bits<PtxWord<Type>>(value);
    }
};

typedef PtxBits<bool> ptx_pred;
typedef PtxBits<unsigned char> ptx_reg8;
typedef PtxBits<unsigned short> ptx_reg16;
typedef PtxBits<unsigned> ptx_reg32;
typedef PtxBits<unsigned long long> ptx_reg64;
typedef PtxBits<ptx_b128> ptx_reg128;

// The bits of one lane of a packed value.
template <class Type> CU2HIP_PTX PtxWord<Type> ptx_lane(PtxBits<Type> packed, int lane)
{
    constexpr int width = PtxLayout<Type>::width;
    const PtxWord<Type> ones = PtxWord<Type>(~PtxWord<Type>()) >> (8 * sizeof packed - width);
    return packed.bits() >> lane * width & ones;
}

// Packs the bits that `compute(lane)` gives for each lane.
template <class Type, class Compute> CU2HIP_PTX PtxBits<Type> ptx_each_lane(Compute compute)
{
    PtxWord<Type> packed = 0;
#pragma unroll
    for (int lane = 0; lane < PtxLayout<Type>::lanes; lane++)
        packed |= ptx_lane<Type>(compute(lane), 0) << lane * PtxLayout<Type>::width;
    return packed;
}

// An "n" operand, which nvcc writes as a signed number whatever its type.
template <class Scalar> CU2HIP_PTX long long ptx_n(Scalar constant)
{
    return ptx_extended(ptx_reg64(constant).value, 8 * sizeof constant, true);
}

// ---- Several destinations ----

template <class Type, int count> struct PtxVector {
    PtxBits<Type> parts[count];

    template <int index> CU2HIP_PTX PtxBits<Type> part() const
    {
        return parts[index];
    }
};

template <class Type> struct PtxPair {
    PtxBits<Type> first;
    ptx_pred second;

    template <int index, typename PtxOnlyIf<index == 0>::type = 0>
    CU2HIP_PTX PtxBits<Type> part() const
    {
        return first;
    }
    template <int index, typename PtxOnlyIf<index == 1>::type = 0> CU2HIP_PTX ptx_pred part() const
    {
        return second;
    }
};

// The destination "_".
struct ptx_sink {
    template <class Type> CU2HIP_PTX void operator=(PtxBits<Type>) const {}
};

template <int index, class... Places> struct PtxTie {
    template <class Parts> CU2HIP_PTX void operator=(const Parts &) const {}
};

template <int index, class First, class... Rest> struct PtxTie<index, First, Rest...> {
    First &first;
    PtxTie<index + 1, Rest...> rest;

    CU2HIP_PTX PtxTie(First &place, Rest &...others) : first(place), rest{others...} {}

    template <class Parts> CU2HIP_PTX void operator=(const Parts &parts) const
    {
        first = parts.template part<index>();
        rest = parts;
    }
};

// ptx_tie(a, b) = ... stands for the destinations {a, b} and a|b.
template <class... Places> CU2HIP_PTX PtxTie<0, Places...> ptx_tie(Places &&...places)
{
    return {places...};
}

// ---- Instructions ----

template <class Type> CU2HIP_PTX PtxBits<Type> ptx_mov(PtxBits<Type> a)
{
    return a;
}

template <class Type, int count>
CU2HIP_PTX PtxVector<Type, count> ptx_mov_vector(const PtxBits<Type> (&parts)[count])
{
    PtxVector<Type, count> vector;
#pragma unroll
    for (int index = 0; index < count; index++)
        vector.parts[index] = parts[index];
    return vector;
}

template <class Type, int count>
CU2HIP_PTX PtxBits<Type> ptx_pack(const PtxBits<Type> (&parts)[count])
{
    return ptx_each_lane<PtxPacked<void, Type, count>>([&](int lane) { return parts[lane]; });
}

template <class Type, int count> CU2HIP_PTX PtxVector<Type, count> ptx_unpack(PtxBits<Type> a)
{
    PtxVector<Type, count> vector;
#pragma unroll
    for (int lane = 0; lane < count; lane++)
        vector.parts[lane] = ptx_lane<PtxPacked<void, Type, count>>(a, lane);
    return vector;
}

template <class Type>
CU2HIP_PTX PtxBits<Type> ptx_selp(PtxBits<Type> a, PtxBits<Type> b, ptx_pred choose_a)
{
    return choose_a.value ? a.value : b.value;
}

// An instruction that changes no result.
CU2HIP_PTX void ptx_hint() {}

// The compiler moves no memory access across it.
CU2HIP_PTX_ANYWHERE void ptx_compiler_barrier()
{
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
}

template <PtxFlags flags = dot_cta> CU2HIP_PTX void ptx_fence()
{
    if (flags & dot_sys)
        __threadfence_system();
    else if (flags & dot_gpu)
        __threadfence();
    else
        __threadfence_block();
}

// ---- Shared by the families ----

// This thread's place in its block.
CU2HIP_PTX unsigned ptx_thread()
{
    return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}

template <PtxFlags flags, class Number> CU2HIP_PTX bool ptx_holds(Number a, Number b)
{
    return ((flags & dot_lt) && a < b) || ((flags & dot_eq) && a == b) ||
           ((flags & dot_gt) && a > b) || ((flags & dot_nan) && (a != a || b != b));
}

// The operation that a modifier names; without one, `a`.
template <PtxFlags flags, class Integer> CU2HIP_PTX Integer ptx_combined(Integer a, Integer b)
{
    return flags & dot_and   ? Integer(a & b)
           : flags & dot_or  ? Integer(a | b)
           : flags & dot_xor ? Integer(a ^ b)
           : flags & dot_add ? Integer(PtxWord<Integer>(a) + PtxWord<Integer>(b))
           : flags & dot_min ? lesser(a, b)
           : flags & dot_max ? greater(a, b)
                             : a;
}

// The number nearest to x among the integers of `width` bits.
CU2HIP_PTX long long ptx_saturated(long long x, int width, bool is_signed)
{
    const long long end = 1ll << (width - is_signed);
    return clamped(x, is_signed ? -end : 0, end - 1);
}

} // namespace cu2hip
} // extern "C++"

#endif
#endif
